"""Projectile flights. The public names are re-exported by ``pykine``."""
