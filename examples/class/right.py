"""A correct answer to the exercise "write one step of Heun's method"."""


def heun(f, t, y, dt):
    k1 = f(t, y)
    k2 = f(t + dt, y + dt * k1)
    return y + dt / 2 * (k1 + k2)
