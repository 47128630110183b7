#include "ir/intrinsics.h"

#include "support/ascii.h"

/// A name may go on with a dot, as it does for the types that it is made for.
static const char COMMON[] =
    "abs acos annotation asin assume atan atan2 bitreverse bswap canonicalize ceil copysign cos "
    "cosh ctlz ctpop cttz dbg debugtrap donothing eh.typeid.for exp exp10 exp2 expect "
    "experimental.constrained experimental.noalias.scope.decl fabs floor fma fmuladd fptosi.sat "
    "fptoui.sat frameaddress frexp fshl fshr get.active.lane.mask invariant.end invariant.start "
    "is.constant is.fpclass launder.invariant.group ldexp lifetime.end lifetime.start llrint "
    "llround load.relative log log10 log2 lrint lround masked.compressstore masked.expandload "
    "masked.gather masked.load masked.scatter masked.store maximum maximumnum maxnum memcpy "
    "memmove memset minimum minimumnum minnum modf nearbyint objectsize pow powi prefetch "
    "ptr.annotation ptrmask public.type.test returnaddress rint round roundeven sadd.sat "
    "sadd.with.overflow scmp sin sincos sinh smax smin smul.with.overflow sqrt sshl.sat ssub.sat "
    "ssub.with.overflow stackrestore stacksave stepvector tan tanh threadlocal.address trap trunc "
    "type.checked.load type.test uadd.sat uadd.with.overflow ubsantrap ucmp umax umin "
    "umul.with.overflow ushl.sat usub.sat usub.with.overflow va_copy va_end va_start "
    "var.annotation vector.extract vector.insert vector.reduce vector.reverse vscale ";

bool lltok_is_common_intrinsic(const struct ir *ir, symbol_id symbol) {
    if (!is_intrinsic(ir, symbol))
        return false;
    const char *name = name_of_symbol(&ir->symbols, symbol).data + strlen("llvm.");
    for (const char *at = COMMON, *end = NULL; *at; at = end + 1) {
        end = strchr(at, ' ');
        const size_t size = (size_t)(end - at);
        if (*name == *at && strncmp(name, at, size) == 0 && (!name[size] || name[size] == '.'))
            return true;
    }
    return false;
}

static const char LIBRARY[] =
    " abs acos acosh asin asinh atan atan2 atanh atoi atol bcmp bcopy bzero calloc cbrt ceil"
    " copysign cos cosh erf erfc exp exp10 exp2 expm1 fabs fdim ffs fgetc fgets floor fma fmax"
    " fmin fmod fprintf fputc fputs fread free frexp fwrite hypot ilogb isascii isdigit labs"
    " ldexp llabs llrint llround log log10 log1p log2 logb lrint lround malloc memchr memcmp"
    " memcpy memmove mempcpy memrchr memset modf nearbyint pow printf putchar puts realloc"
    " remainder remquo rint round roundeven scalbn sin sincos sinh snprintf sprintf sqrt stpcpy"
    " stpncpy strcat strchr strcmp strcpy strcspn strdup strlen strncat strncmp strncpy strndup"
    " strnlen strpbrk strrchr strspn strstr strtod strtol strtoul tan tanh toascii trunc wcslen ";

bool lltok_is_library_function(const struct ir *ir, symbol_id symbol) {
    const struct string_ref name = name_of_symbol(&ir->symbols, symbol);
    char word[sizeof " nearbyintf "] = " ";
    if (space_of(symbol) != SPACE_GLOBAL || name.size < strlen("abs"))
        return false;
    if (is_named_like(ir, symbol, "__"))
        return !strchr(name.data, '.') &&
               (is_digit(name.data[name.size - 1]) || strstr(name.data, "_chk"));
    if (name.size + 2 >= sizeof word || strcspn(name.data, " .") < name.size)
        return false;
    memcpy(word + 1, name.data, name.size);
    word[name.size + 1] = ' ';
    if (strstr(LIBRARY, word))
        return true;
    const char last = word[name.size];
    memcpy(word + name.size, " ", sizeof " ");
    return (last == 'f' || last == 'l') && strstr(LIBRARY, word);
}
