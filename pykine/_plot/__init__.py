"""Drawing. Nothing here is imported until a plot is asked for, so Matplotlib loads on first use."""
