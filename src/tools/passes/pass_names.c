#include "tools/passes/pass_names.h"

#include "support/take.h"

/// The names in `opt -passes` that do not follow from the class, which is what banners print.
static const struct {
    const char *name, *class_name;
} IRREGULAR[] = {
    {"aa-eval", "AAEvaluator"},
    {"always-inline", "AlwaysInlinerPass"},
    {"argpromotion", "ArgumentPromotionPass"},
    {"asan", "AddressSanitizerPass"},
    {"break-crit-edges", "BreakCriticalEdgesPass"},
    {"canon-freeze", "CanonicalizeFreezeInLoopsPass"},
    {"check-debugify", "NewPMCheckDebugifyPass"},
    {"chr", "ControlHeightReductionPass"},
    {"consthoist", "ConstantHoistingPass"},
    {"constmerge", "ConstantMergePass"},
    {"correlated-propagation", "CorrelatedValuePropagationPass"},
    {"ctx-instr-gen", "PGOInstrumentationGen"},
    {"ctx-instr-lower", "PGOCtxProfLoweringPass"},
    {"ctx-prof-flatten", "PGOCtxProfFlatteningPass"},
    {"ctx-prof-flatten-prethinlink", "PGOCtxProfFlatteningPass"},
    {"deadargelim", "DeadArgumentEliminationPass"},
    {"debugify", "NewPMDebugifyPass"},
    {"declare-to-assign", "AssignmentTrackingPass"},
    {"dfsan", "DataFlowSanitizerPass"},
    {"early-cse-memssa", "EarlyCSEPass"},
    {"ee-instrument", "EntryExitInstrumenterPass"},
    {"elim-avail-extern", "EliminateAvailableExternallyPass"},
    {"extract-blocks", "BlockExtractorPass"},
    {"forceattrs", "ForceFunctionAttrsPass"},
    {"func-properties-stats", "FunctionPropertiesStatisticsPass"},
    {"function-attrs", "PostOrderFunctionAttrsPass"},
    {"hipstdpar-interpose-alloc", "HipStdParAllocationInterpositionPass"},
    {"hipstdpar-select-accelerator-code", "HipStdParAcceleratorCodeSelectionPass"},
    {"hotcoldsplit", "HotColdSplittingPass"},
    {"hwasan", "HWAddressSanitizerPass"},
    {"indvars", "IndVarSimplifyPass"},
    {"inferattrs", "InferFunctionAttrsPass"},
    {"inline", "InlinerPass"},
    {"inliner-wrapper", "InlinerPass"},
    {"insert-gcov-profiling", "GCOVProfilerPass"},
    {"instnamer", "InstructionNamerPass"},
    {"instrprof", "InstrProfilingLoweringPass"},
    {"invalidate", "InvalidateAnalysisPass"},
    {"kernel-info", "KernelInfoPrinter"},
    {"loop-extract", "LoopExtractorPass"},
    {"loop-fusion", "LoopFusePass"},
    {"loop-idiom", "LoopIdiomRecognizePass"},
    {"loop-load-elim", "LoopLoadEliminationPass"},
    {"loop-reduce", "LoopStrengthReducePass"},
    {"loop-unroll-full", "LoopFullUnrollPass"},
    {"lower-expect", "LowerExpectIntrinsicPass"},
    {"mem2reg", "PromotePass"},
    {"memprof", "MemProfilerPass"},
    {"memprof-module", "ModuleMemProfilerPass"},
    {"memprof-remove-attributes", "MemProfRemoveInfo"},
    {"mergefunc", "MergeFunctionsPass"},
    {"mergereturn", "UnifyFunctionExitNodesPass"},
    {"mldst-motion", "MergedLoadStoreMotionPass"},
    {"module-inline", "ModuleInlinerPass"},
    {"msan", "MemorySanitizerPass"},
    {"name-anon-globals", "NameAnonGlobalPass"},
    {"normalize", "IRNormalizerPass"},
    {"nsan", "NumericalStabilitySanitizerPass"},
    {"objc-arc", "ObjCARCOptPass"},
    {"openmp-opt-postlink", "OpenMPOptPass"},
    {"pgo-icall-prom", "PGOIndirectCallPromotion"},
    {"pgo-instr-gen", "PGOInstrumentationGen"},
    {"pgo-instr-use", "PGOInstrumentationUse"},
    {"pgo-memop-opt", "PGOMemOPSizeOpt"},
    {"post-inline-ee-instrument", "EntryExitInstrumenterPass"},
    {"prof-inject", "ProfileInjectorPass"},
    {"pseudo-probe", "SampleProfileProbePass"},
    {"redundant-dbg-inst-elim", "RedundantDbgInstEliminationPass"},
    {"reg2mem", "RegToMemPass"},
    {"require", "RequireAnalysisPass"},
    {"rewrite-symbols", "RewriteSymbolPass"},
    {"rpo-function-attrs", "ReversePostOrderFunctionAttrsPass"},
    {"rtsan", "RealtimeSanitizerPass"},
    {"sample-profile", "SampleProfileLoaderPass"},
    {"sancov-module", "SanitizerCoveragePass"},
    {"sanmd-module", "SanitizerBinaryMetadataPass"},
    {"sink", "SinkingPass"},
    {"slsr", "StraightLineStrengthReducePass"},
    {"strip", "StripSymbolsPass"},
    {"strip-nondebug", "StripNonDebugSymbolsPass"},
    {"transform-warning", "WarnMissedTransformationsPass"},
    {"tsan", "ThreadSanitizerPass"},
    {"tsan-module", "ModuleThreadSanitizerPass"},
    {"tysan", "TypeSanitizerPass"},
    {"verify", "VerifierPass"},
};

static bool is_separator(char byte) {
    return byte == '-' || byte == ' ';
}

/// Whether the letters and digits are the same, in either case.
static bool reads_as(struct string_ref a, struct string_ref b) {
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < a.size && is_separator(a.data[i]))
            i++;
        while (j < b.size && is_separator(b.data[j]))
            j++;
        if (i == a.size || j == b.size)
            return i == a.size && j == b.size;
        if ((a.data[i] | 0x20) != (b.data[j] | 0x20))
            return false;
    }
}

static bool is_class_named(struct string_ref class_name, struct string_ref name) {
    for (size_t i = 0; i < COUNT_OF(IRREGULAR); i++)
        if (reads_as(name, string_from(IRREGULAR[i].name)) &&
            reads_as(class_name, string_from(IRREGULAR[i].class_name)))
            return true;
    return reads_as(class_name, name) ||
           (take_last(&class_name, "Pass") && reads_as(class_name, name));
}

bool is_pass_named(struct string_ref pass, struct string_ref name) {
    if (reads_as(pass, name))
        return true;
    if (!take_last(&pass, ")")) {
        struct string_ref bare = take_until(&pass, "<");
        // Banners show the arguments of templates, but not options such as `gvn<no-pre>`.
        return is_class_named(bare, pass.size > 0 ? name : take_until(&name, "<"));
    }
    const char *flag = memrchr(pass.data, '(', pass.size);
    size_t before = flag ? (size_t)(flag - pass.data) : 0;
    return flag && (reads_as((struct string_ref){pass.data, before}, name) ||
                    reads_as((struct string_ref){flag + 1, pass.size - before - 1}, name));
}

struct string_ref name_in_pipelines(struct string_ref pass) {
    if (take_last(&pass, ")")) {
        const char *flag = memrchr(pass.data, '(', pass.size);
        size_t size = flag ? (size_t)(pass.data + pass.size - flag - 1) : 0;
        bool is_plain = flag && strspn(flag + 1, "abcdefghijklmnopqrstuvwxyz0123456789-") == size;
        return is_plain ? (struct string_ref){flag + 1, size} : EMPTY_STRING;
    }
    for (size_t i = 0; i < COUNT_OF(IRREGULAR); i++)
        if (same_string(pass, string_from(IRREGULAR[i].class_name)))
            return string_from(IRREGULAR[i].name);
    return EMPTY_STRING;
}
