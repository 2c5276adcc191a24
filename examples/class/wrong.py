"""A wrong answer: k2 is computed at the time t, where it needs t + dt."""


def heun(f, t, y, dt):
    k1 = f(t, y)
    k2 = f(t, y + dt * k1)
    return y + dt / 2 * (k1 + k2)
