"""The rules by which a pattern matches."""

import itertools
import json
import random
import struct
from fractions import Fraction

import pytest
from harness import lltok, rows, write


def found(pattern, body, *flags):
    """The indexes of the roots among these instructions."""
    head = "define void @f(i8 %x, i8 %y, ptr %p, float %f) {"
    write({"a.ll": "\n".join([head, *body, "}"]).encode()})
    done = lltok("grep", "--format", "jsonl", *flags, "-e", pattern, "a.ll", status=None)
    assert done.stderr == b""
    matches = map(json.loads, done.stdout.splitlines())
    return [row["line"] - 2 for row in matches]


# A `+` marks the instructions that the pattern above them finds.
CASES = """
mul X, X
  + %a = mul i8 %x, %"x"
    %b = mul i8 %x, %y
  + %c = mul i8 255, -1
select _, X, X
  + %a = select i1 true, ptr @g, ptr @"\\67"
    %b = select i1 true, ptr @g, ptr @h
getelementptr _, C, C
  + %a = getelementptr [2 x i8], ptr %p, i64 0, i64 0
    %b = getelementptr [2 x i8], ptr %p, i64 0, i32 0
store C, _
  + store i8 1, ptr %p
  + store ptr null, ptr %p
  + store <2 x i8> <i8 1, i8 poison>, ptr %p
  + store [1 x i8] c"a", ptr %p
    store ptr @g, ptr %p
    store i64 ptrtoint (ptr @g to i64), ptr %p
    store i8 %x, ptr %p
and X, (add X, -1)
    %a = add i8 -1, %x
  + %b = and i8 %a, %x
    %c = and i8 %a, %y
  + %d = and i8 %y, %"later"
    %later = add i8 %y, 255
sub (add X, Y), X
    %a = add i8 %x, %y
  + %b = sub i8 %a, %y
    %c = sub i8 %y, %a
zext (load _)
    load i8, ptr %p
  + zext i8 %1 to i16
  + zext i8 %01 to i16
shl nuw nsw
  + %a = shl nsw nuw i8 %x, 1
    %b = shl nsw i8 %x, 1 ; shl nuw nsw
fadd nnan ninf
  + %a = fadd fast float %f, %f
    %b = fadd nnan float %f, %f
fadd fast
  + %a = fadd reassoc nnan ninf nsz arcp contract afn float %f, %f
    %b = fadd reassoc nnan ninf nsz arcp contract float %f, %f
getelementptr nusw
  + %a = getelementptr inbounds i8, ptr %p, i64 1
    %b = getelementptr nuw i8, ptr %p, i64 1
getelementptr inbounds
    %a = getelementptr nusw i8, ptr %p, i64 1
load volatile P
  + %a = load atomic volatile i8, ptr %p acquire, align 1
  + %b = volatile load i8* %p
    %c = load i8, ptr %p
atomicrmw add P, 1
  + %a = atomicrmw add ptr %p, i8 1 seq_cst
    %b = atomicrmw sub ptr %p, i8 1 seq_cst
icmp ugt C, X
  + %a = icmp ult i8 %x, 5
    %b = icmp ugt i8 %x, 5
  + %c = icmp samesign ugt i8 5, %x
icmp eq|slt 0, X
  + %a = icmp eq i8 %x, 0
  + %b = icmp sgt i8 %x, 0
    %c = icmp slt i8 %x, 0
fcmp 1.0, X
  + %a = fcmp true float %f, 1.0
call @llvm.umax(1, X)
  + %a = tail call <4 x i32> @llvm.umax.v4i32(<4 x i32> %v, <4 x i32> noundef splat (i32 1)) #1
    %b = invoke i8 @llvm.umax.i8(i8 %x, i8 1) to label %l unwind label %l
    %c = call i8 @llvm.umaxx.i8(i8 %x, i8 1)
call @llvm.uadd.sat.i64(1, X)
  + %a = call i8 @llvm.uadd.sat.i8(i8 1, i8 %x)
    %b = call i8 @llvm.uadd.sat.i8(i8 %x, i8 1)
call @llvm.memcpy
  + call void @llvm.memcpy.p0i8.p0i8.i64(i8* %p, i8* %p, i64 1, i1 false)
  + call void @llvm.memcpy.p0s_struct.as.p0.i64(ptr %p, ptr %p, i64 1, i1 false)
    call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr %p, i64 1, i1 false)
call @llvm.nvvm.match.any.sync.i32
  + %a = call i32 @llvm.nvvm.match.any.sync.i32(i32 1, i32 2)
    %b = call i32 @llvm.nvvm.match.any.sync.i64(i32 1, i64 2)
call|invoke @malloc(_)
  + %a = call ptr @"\\6Dalloc"(i64 1) [ "bundle"(i8 %x) ]
  + %b = invoke ptr @malloc(i64 1) to label %l unwind label %l
  + %c = call i8* bitcast (i32* (i64)* @malloc to i8* (i64)*)(i64 1)
    %d = call ptr @malloc.i8(i64 1)
    %e = call ptr @malloc(i64 1, i64 1)
call @llvm.*.sat(...)
  + %a = call i8 @llvm.usub.sat.i8(i8 %x, i8 1)
    %b = call i8 @llvm.umax.i8(i8 %x, i8 1)
call i32 @p?int*(ptr _, ...)
  + %a = call i32 (ptr, ...) @printf(ptr %p, i8 %x)
    %b = call i32 @printf()
call (load P)(P)
    %a = load ptr, ptr %p
  + call void %a(ptr %p)
store (add (oneuse (load P)), 1), P
    %a = load i8, ptr %p
    #dbg_value(i8 %a, !1, !DIExpression(), !2)
    %b = add i8 %a, 1
  + store i8 %b, ptr %p, align 1, !dbg !2
    %c = load i8, ptr %p
    %d = add i8 %c, 1
    store i8 %d, ptr %p
    ret i8 %c
oneuse (add ...)
  + %a = add i8 %x, 1
    %b = add i8 %a, 1
br (icmp eq X, 0), _, _
    %a = icmp eq i8 %x, 0
  + br i1 %a, label %l, label %m
    br label %l
zext|sext i8 X to i32
  + %a = sext i8 %x to i32
    %b = zext i8 %x to i64
    %c = zext i16 %z to i32
load <4 x float>, P
  + %a = load <4 x float>, ptr %p
    %b = load <2 x float>, ptr %p
getelementptr %struct.s, _, 0, ...
  + %a = getelementptr %"struct.s", ptr %p, i64 0, i32 1
    %b = getelementptr %struct.t, ptr %p, i64 0, i32 1
add i64
  + %a = add i64 %z, 1
    %b = add i8 %x, 1
ret void
  + ret void
    ret i8 %x
phi 0, X
  + %a = phi i8 [ 0, %l ], [ %x, %m ]
  + %b = phi i8 [ %x, %l ], [ 0, %m ], !dbg !1
    %c = phi i8 [ %x, %l ], [ 1, %m ]
    %d = phi i8 [ 0, %l ], [ %x, %m ], [ %x, %n ]
phi 1, 1, ...
  + %a = phi i8 [ 1, %l ], [ 0, %m ], [ 1, %n ]
    %b = phi i8 [ 0, %l ], [ 1, %m ], [ 0, %n ]
sub (phi [X, L], [_, _]), (phi [0, L], [X, _])
    %a = phi i8 [ %y, %l ], [ %x, %m ]
    %b = phi i8 [ %x, %l ], [ 0, %m ]
    %c = phi i8 [ 0, %l ], [ %x, %m ]
  + %d = sub i8 %a, %b
    %e = sub i8 %a, %c
musttail call
  + musttail call void @f()
    tail call void @f()
    call void @f()
zext (tail call)
    %a = tail call i8 @g()
    %b = notail call i8 @g()
  + zext i8 %a to i16
    zext i8 %b to i16
and X, 0xFF
  + %a = and i32 %z, 255
  + %b = and <2 x i16> %v, splat (i16 255)
  + %c = and i8 %x, -1
    %d = and i32 %z, -1
    %e = and i4 %n, -1
and X, 0xFFFFFFF0
  + %a = and i32 %z, -16
  + %b = and <2 x i32> %v, splat (i32 -16)
  + %c = and i64 %w, 4294967280
    %d = and i64 %w, -16
    %e = and i32 %z, -32
and i32 X, 0xffffff00
  + %a = and i32 %z, -256
and X, 0x10000000000000000
  + %a = and i128 %z, 18446744073709551616
    %b = and i128 %z, 0
store 0x3FF0000000000000, _
  + store float 1.0, ptr %p
  + store i64 4607182418800017408, ptr %p
    store i64 1, ptr %p
select Cond, C1, _
  + %a = select i1 %c, i8 1, i8 %x
    %b = select i1 %c, i8 %x, i8 1
define i8 @src(i8 %C1x) { %r = and i8 %C1x, 0xF0  ret i8 %r }
  + %a = and i32 %z, -16
    %b = and i32 %z, 240
define i8 @src(ptr %a) { %r = load atomic i8, ptr %a acquire, align 1  ret i8 %r }
  + %a = load atomic i32, ptr %p acquire, align 4
    %b = load atomic i8, ptr %p monotonic, align 1
    %c = load atomic i8, ptr %p syncscope("agent") acquire, align 1
define i8 @src() { br label %1  1: %r = tail call noundef i8 @g() #0, !a !1  ret i8 %r }
  + %a = call i8 @g()
phi [_, B], [_, B]
  + %a = phi i8 [ 0, %l ], [ 0, %l ]
    %b = phi i8 [ 0, %l ], [ 0, %m ]
extractvalue _, 1
  + %a = extractvalue { i8, i1 } %s, 1
    %b = extractvalue { i8, i1 } %s, 0
shufflevector _, poison, zeroinitializer
  + %a = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 0, i32 0>
    %b = shufflevector <2 x i8> %v, <2 x i8> undef, <2 x i32> zeroinitializer
    %c = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
store c"ab", _
  + store [2 x i8] [i8 97, i8 98], ptr %p
    store [2 x i8] c"ac", ptr %p
select _, Y, Y
  + %a = select i1 %c, { i8 } { i8 0 }, { i8 } zeroinitializer
  + %b = select i1 %c, <2 x i8> <i8 255, i8 1>, <2 x i8> <i8 -1, i8 1>
  + %d = select i1 %c, %s { i8 0 }, %s { i8 0 }
    %e = select i1 %c, %s { i8 0 }, %s { i8 1 }
add !nsw nuw
    %a = add nuw nsw i8 %x, 1
  + %b = add nuw i8 %x, 1
    %c = add i8 %x, 1
fadd !fast
  + %a = fadd nnan float %f, %f
    %b = fadd fast float %f, %f
getelementptr !inbounds
  + %a = getelementptr nusw i8, ptr %p, i64 1
    %b = getelementptr inbounds i8, ptr %p, i64 1
!tail call
    tail call void @f()
  + call void @f()
mul (N = xor X, -1), N
    %a = xor i8 %x, -1
    %b = xor i8 %x, -1
  + %c = mul i8 %a, %a
    %d = mul i8 %a, %b
add (mul (N = load _), 2), N
    %a = load i8, ptr %p
    %b = mul i8 2, %a
  + %c = add i8 %a, %b
    %d = add i8 %b, %x
Next = add (phi 0, Next), 1
    %i = phi i8 [ 0, %l ], [ %n, %m ]
  + %n = add i8 %i, 1
    %o = add i8 %i, 1
trunc (zext T X) to T
    %a = zext i8 %x to i32
  + %b = trunc i32 %a to i8
    %c = trunc i32 %a to i16
store T (load T, _), (alloca T)
    %a = load i8, ptr %p
    %b = alloca i8
    %c = alloca i16
  + store i8 %a, ptr %b
    store i8 %a, ptr %c
and (icmp P X, _), (icmp P X, _)
    %a = icmp slt i8 %x, 1
    %b = icmp sgt i8 %y, %x
    %c = icmp sgt i8 %x, 2
  + %d = and i1 %a, %b
    %e = and i1 %a, %c
store inttoptr (i64 1 to ptr), _
  + store ptr inttoptr (i64 1 to ptr), ptr %p
    store ptr inttoptr (i64 2 to ptr), ptr %p
define i8 @src(i8 %a) { %n = xor i8 %a, -1  %r = mul i8 %n, %n  ret i8 %r }
    %a = xor i64 %z, -1
    %b = xor i64 %z, -1
  + %c = mul i64 %a, %a
    %d = mul i64 %a, %b
define i8 @src(i8 %a) { %i = phi i8 [ 0, %0 ], [ %n, %0 ]  %n = add i8 %i, 1  ret i8 %n }
    %i = phi i8 [ 0, %l ], [ %n, %m ]
  + %n = add i8 %i, 1
    %o = add i8 %i, 1
    %j = phi i8 [ %k, %l ], [ 0, %m ]
  + %k = add i8 %j, 1
define i8 @src() { %a = alloca i8  %r = load i8, ptr %a  ret i8 %r }
    %a = alloca i64, i32 1
  + %b = load i64, ptr %a
define ptr addrspace(5) @src() { %r = alloca i8, addrspace(5)  ret ptr addrspace(5) %r }
  + %a = alloca i64, align 8, addrspace(5)
    %b = alloca i8
    %c = alloca i8, addrspace(3)
define ptr @src() { %r = alloca i8, addrspace(0)  ret ptr %r }
  + %a = alloca i8
    %b = alloca i8, addrspace(5)
define i8 @src() { %r = call addrspace(1) i8 @g()  ret i8 %r }
  + %a = call addrspace(1) i8 @g()
    %b = call i8 @g()
define i8 @src(ptr %t) { %r = landingpad i8 catch ptr %t  ret i8 %r }
  + %a = landingpad i8 cleanup catch ptr @g
    %b = landingpad i8 filter [0 x ptr] zeroinitializer
define i8 @src() { %r = landingpad i8 cleanup  ret i8 %r }
  + %a = landingpad i8 cleanup
    %b = landingpad i8
and X, <i8 0xF0, i8 0x2>
  + %a = and <2 x i8> %v, <i8 -16, i8 2>
    %b = and <2 x i8> %v, <i8 2, i8 -16>
add X, <i8 1, i8 1>
  + %a = add i64 %z, 1
store %s { i8 255, ptr null }, _
  + store %"s" { i8 -1, ptr zeroinitializer }, ptr %p
    store %s { i8 1, ptr null }, ptr %p
store zeroinitializer, _
  + store { i8, float } { i8 0, float 0.0 }, ptr %p
  + store i1 false, ptr %p
    store float -0.0, ptr %p
load ptr, _
  + %a = load ptr addrspace(0), ptr %p
    %b = load ptr addrspace(1), ptr %p
add i32 (inttoptr (shl X, 1)), _
    %a = shl i8 %x, 1
    %b = inttoptr i8 %a to ptr
  + %c = add i32 %b, 1
"""


def read_cases():
    cases = []
    for line in CASES.strip().splitlines():
        if line.startswith(" "):
            cases[-1][1].append(line)
        else:
            cases.append((line, []))
    return cases


@pytest.mark.parametrize(("pattern", "body"), read_cases(), ids=[case[0] for case in read_cases()])
def test_rule(pattern, body):
    expected = [i for i, line in enumerate(body) if line.startswith("  +")]
    assert found(pattern, [line[4:] for line in body]) == expected


def test_exact_types():
    pattern = "define i32 @src(i8 %a) { %r = zext i8 %a to i32  ret i32 %r }"
    body = ["zext i8 %x to i32", "zext i8 %x to i64", "zext i16 %z to i32"]
    assert found(pattern, body) == [0, 1, 2]
    assert found(pattern, body, "--exact-types") == [0]


def test_exact_types_count_an_address_space_that_is_not_written():
    pattern = "define ptr @src() { %r = alloca i8  ret ptr %r }"
    body = ["alloca i8", "alloca i8, addrspace(5)"]
    assert found(pattern, body) == [0, 1]
    assert found(pattern, body, "--exact-types") == [0]


def test_phis_match_as_if_every_order_were_tried():
    def fits(terms, values):
        bound = {}
        return all(
            term in ("_", value) or (term in "XY" and bound.setdefault(term, value) == value)
            for term, value in zip(terms, values, strict=True)
        )

    rng = random.Random(1)
    phis = [rng.choices(["0", "1", "%x", "%y"], k=rng.randint(1, 5)) for _ in range(150)]
    body = ["phi i8 " + ", ".join(f"[ {value}, %l ]" for value in phi) for phi in phis]
    for _ in range(40):
        terms, is_open = rng.choices("01_XY", k=rng.randint(1, 4)), rng.random() < 0.5
        assert found(f"phi {', '.join(terms + ['...'] * is_open)}", body) == [
            i
            for i, phi in enumerate(phis)
            if (is_open or len(phi) == len(terms))
            and any(fits(terms, order) for order in itertools.permutations(phi, len(terms)))
        ]


def test_a_phi_without_repeated_variables_is_never_given_up():
    body = ["phi i8 " + ", ".join(f"[ {value}, %l ]" for value in [*["1"] * 39, *["%x"] * 25])]
    assert found("phi " + ", ".join(["_"] * 25 + ["1"] * 39), body) == [0]
    assert found("phi " + ", ".join(["_"] * 24 + ["1"] * 40), body) == []


def test_an_opcode_that_the_edition_lacks():
    body = ["%a = bitinsert b8 %x, i1 true, i32 0", "%b = bitunknown b8 %x, i1 true, i32 0"]
    assert found("bitinsert", body) == found("bitinsert", body, "--edition", "1") == [0]


# The constants of each group are equal, and differ from those of all other groups.
EQUAL_CONSTANTS = [
    ["i8 -1", "i8 255", "i64 u0xFFFFFFFFFFFFFFFF", "i9 s0x0F", f"i128 {2**128 - 1}", "i99999 -1"],
    ["i16 255", "i128 u0xFF", "<2 x i32> <i32 255, i32 u0xFF>", "b16 255"],
    ["i8 -128", "i8 128", "i64 -128", "<vscale x 2 x i8> splat (i8 128)"],
    [f"i128 {2**100}", f"i256 u0x{2**100:X}", f"i102 {2**100 - 2**102}"],
    [f"i64 {2**63}", f"i128 -{2**63}"],
    [f"i128 {2**63}"],
    ["i8 0", "i8 256", "i32 -0", "i8 zeroinitializer", "<2 x i8> zeroinitializer"],
    ["i1 true", "i1 1", "i1 -1", "<2 x i1> splat (i1 true)"],
    ["i1 false", "<2 x i1> zeroinitializer"],
    ["ptr null", "ptr zeroinitializer", "i8* null"],
    ["float 0.0", "<2 x half> zeroinitializer", "double 0x0", "double 1.0e-400"],
    ["float -0.0", "half 0xH8000"],
    [
        *["double 1.5", "float 0x3FF8000000000000", "half 0xH3E00", "bfloat 0xR3FC0"],
        *["x86_fp80 0xK3FFFC000000000000000", "fp128 0xL00000000000000003FFF800000000000"],
        *["ppc_fp128 0xM3FF80000000000000000000000000000", "float f0x3FC00000", "half 0x1.8p+0"],
        *["double 15.E-1", "fp128 f0x3FFF8000000000000000000000000000"],
    ],
    ["double 0.1", "double 0x3FB999999999999A"],
    ["float 0.1", "double 0x3FB99999A0000000", "float f0x3DCCCCCD"],
    ["x86_fp80 0.1", "x86_fp80 0xK3FFBCCCCCCCCCCCCCCCD"],
    ["half 0xH0001", "double 0x1.0p-24"],
    ["double +inf", "half 0xH7C00", "float 1.0e39", "x86_fp80 0xK7FFF8000000000000000"],
    ["double -inf", "float 0xFFF0000000000000"],
    ["double +qnan", "half 0xH7E00", "float 0x7FF8000000000000", "float +nan(0x0)"],
    ["float +nan(0x1)", "float 0x7FF8000020000000"],
    ["float -snan(0x1)", "float f0xFF800001"],
    ["i8 undef", "ptr undef"],
    ["<2 x i8> <i8 1, i8 2>"],
]


def find_equal(patterns, constants):
    """For each pattern's constant, the equal ones among the others."""
    flags = [
        f"--pattern=define i8 @src() {{ %r = freeze {constant} ret i8 %r }} ;{i}"
        for i, constant in enumerate(patterns)
    ]
    body = "".join(f"freeze {constant}\n" for constant in constants)
    write({"a.ll": f"define void @f() {{\n{body}}}".encode()})
    equal = [[] for _ in patterns]
    for row in rows("grep", *flags, "a.ll"):
        equal[int(row["pattern"].split(";")[1])].append(constants[row["line"] - 2])
    return equal


def test_constants_are_equal_by_value():
    constants = [constant for group in EQUAL_CONSTANTS for constant in group]
    assert find_equal(constants, constants) == [group for group in EQUAL_CONSTANTS for _ in group]


def test_a_number_without_a_type():
    body = ["xor i8 %x, 255", "xor i16 %z, 255", "xor i1 %c, true"]
    assert [found(f"xor _, {each}", body) for each in ["-1", "0xFF", "true"]] == [[0], [0, 1], [2]]
    assert found("xor i8 _, 255", body) == [0]


def test_a_decimal_tells_of_the_first_match_that_its_sign_loses():
    body = ["xor i16 %z, 200", "xor i8 1, -56", "%a = xor i8 %x, -56", "xor i8 %x, 200"]
    assert found("xor 2, 200", body) == []
    assert found("xor _, 72", body) == []
    done = lltok("grep", "-c", "xor _, 200", "a.ll", "a.ll")
    assert done.stdout == b"a.ll:1\na.ll:1\n"
    (warning,) = done.stderr.splitlines()
    assert warning.startswith(b"lltok: a.ll: warning: line 3 has the bits of 200 as a negative")


def test_decimals_are_rounded_as_python_rounds_them():
    rng = random.Random(1)
    doubles = [struct.unpack("d", rng.randbytes(8))[0] for _ in range(150)]
    texts = [f"{each:.{rng.randrange(1, 25)}e}" for each in doubles if each - each == 0]
    halfway = [Fraction(2**53 + i, 2**53) * 10**53 for i in (1, 3)]
    texts += [f"{each + nudge}.0e-53" for each in halfway for nudge in (-1, 0, 1)]
    texts += ["4.9e-324", "2.4e-324", "1.7976931348623158e308", "1.7976931348623159e308"]
    bits = [f"double 0x{struct.pack('>d', float(text)).hex()}" for text in texts]
    equal = find_equal([f"double {text}" for text in texts], sorted(set(bits)))
    assert equal == [[each] for each in bits]
