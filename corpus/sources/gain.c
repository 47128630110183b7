// What LLVM 23 prints differently: float literals, and attributes that it added.
static float clamp(float sample, float limit) {
    return sample > limit ? limit : sample < -limit ? -limit : sample;
}

[[clang::no_outline]] _Float16 halve(_Float16 sample) {
    return sample * (_Float16)0.1;
}

__attribute__((flatten)) float amplify(float sample, float gain) {
    return gain == __builtin_inff() ? __builtin_nanf("") : clamp(sample * gain, 0.3f);
}
