// Loops, floats, a switch, atomics and varargs, with no header so that the IR is all our own.
int printf(const char *format, ...);

struct histogram {
    double low, width;
    unsigned bins[16];
    _Atomic unsigned outliers;
};

static const char *describe(unsigned count) {
    switch (count) {
    case 0:
        return "empty";
    case 1:
        return "one; \"rare\"";
    default:
        return "many";
    }
}

void record(struct histogram *histogram, const float *samples, int count) {
    for (int i = 0; i < count; i++) {
        double bin = (samples[i] * 0.1 - histogram->low) / histogram->width + 0.5;
        if (bin < 0.0 || bin >= 16.0)
            histogram->outliers++;
        else
            histogram->bins[(int)bin]++;
    }
}

void report(const struct histogram *histogram) {
    for (int i = 0; i < 16; i++)
        printf("%6.2f %s\n", histogram->low + i * histogram->width, describe(histogram->bins[i]));
}
