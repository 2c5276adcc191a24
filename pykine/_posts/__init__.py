"""The three blog posts' claims beside what pykine computes, for ``python -m pykine``."""
