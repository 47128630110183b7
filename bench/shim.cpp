#include "bench/shim.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace {

std::map<std::string, measurement *> &measurements() {
    static std::map<std::string, measurement *> by_name;
    return by_name;
}

/// Keeps each measurement's best time, and prints nothing: the table needs them all.
class BestTimes : public benchmark::BenchmarkReporter {
  public:
    bool ReportContext(const Context &) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            if (run.run_type != Run::RT_Iteration)
                continue;
            double &best = measurements().at(run.run_name.function_name)->best_seconds;
            const double seconds = run.real_accumulated_time / static_cast<double>(run.iterations);
            best = best > 0 ? std::min(best, seconds) : seconds;
        }
    }
};

void measure(benchmark::State &state, measurement *what) {
    while (state.KeepRunning())
        what->tokens = what->run(what->context);
    state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(what->bytes));
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(what->tokens));
}

} // namespace

void shim_initialize(int *argc, char **argv, void (*help)(void)) {
    static char interleave[] = "--benchmark_enable_random_interleaving=true";
    std::vector<char *> arguments(argv, argv + *argc);
    arguments.insert(arguments.begin() + 1, interleave);
    *argc += 1;
    benchmark::Initialize(argc, arguments.data(), help);
    std::copy_n(arguments.begin(), *argc, argv);
    argv[*argc] = nullptr;
}

void shim_add(const char *name, measurement *measurement) {
    measurements()[name] = measurement;
}

void shim_run(int rounds) {
    // Short runs: a busy neighbour can slow a machine for seconds, and the best run escapes it.
    for (const auto &[name, what] : measurements())
        benchmark::RegisterBenchmark(name.c_str(), measure, what)
            ->UseRealTime()
            ->MinTime(0.002)
            ->Repetitions(rounds);
    BestTimes reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
}
