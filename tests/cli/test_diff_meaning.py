"""Which spellings mean the same to `diff`, and which do not."""

import random

import pytest
from diffs import changed, diff, function, names
from harness import lltok, rows, write


def body(line):
    return function([line, "ret i32 0"]) + "declare i32 @g(i32)\n!0 = !{i8 1}\n!1 = !{}\n"


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [
        ("%b = and i8 1, 255", "%b = and i8 1, -1", "%b = and i8 1, 127"),
        ("fneg float 1.0", "fneg float 0x3FF0000000000000", "fneg float -1.0"),
        ("fneg nnan nsz float 1.0", "fneg nsz nnan float 1.0", "fneg nsz float 1.0"),
        (
            "freeze <2 x i1> <i1 1, i1 1>",
            "freeze <2 x i1> splat (i1 true)",
            "freeze <2 x i1> undef",
        ),
        ('freeze [1 x i8] c"a"', "freeze [1 x i8] [i8 97]", "freeze [1 x i8] [i8 98]"),
        ("freeze {i8} {i8 0}", "freeze {i8} zeroinitializer", "freeze {i8} poison"),
        ("call ccc i32 (i32) @g(i32 1)", "call i32 @g(i32 1)", "call fastcc i32 @g(i32 1)"),
        ("call i32 @g(i32 1) readonly", "call i32 @g(i32 1) memory(read)", "call i32 @g(i32 1)"),
        ("call i32 @g(i32 1) cold hot", "call i32 @g(i32 1) hot cold", "call i32 @g(i32 1) hot"),
        (
            "fence acquire, !a !0, !b !1",
            "fence acquire, !b !{}, !a !0",
            "fence acquire, !a !1, !b !0",
        ),
        ("load i8, i8* %p", "load i8, ptr addrspace(0) %p", "load i8, ptr addrspace(1) %p"),
        (
            "cmpxchg ptr %p, i8 0, i8 1 acquire monotonic",
            "cmpxchg ptr %p, i8 00, i8 1 acquire monotonic",
            "cmpxchg ptr %p, i8 0, i8 1 monotonic acquire",
        ),
        ("call cc 10 void %p()", "call ghccc void %p()", "call cc 11 void %p()"),
        tuple(
            f"shufflevector <2 x i8> undef, <2 x i8> undef, <2 x i32> <i32 1, i32 {lane}>"
            for lane in ("undef", "poison", 0)
        ),
        tuple(
            f"shufflevector <2 x i8> undef, <2 x i8> {value}, <2 x i32> {mask}"
            for value, mask in [("undef", "undef"), ("undef", "poison"), ("poison", "undef")]
        ),
        (r"fence acquire, !a\62 !{}", "fence acquire, !ab !{}", r"fence acquire, !a\63 !{}"),
        ("alloca i8, i32 1, align 02", "alloca i8, align 2", "alloca i8, i32 2, align 2"),
        ('fence syncscope("") acquire', "fence acquire", 'fence syncscope("a") acquire'),
        ("%b = add novel i32 %a, 1", "%c = add novel i32 %a, 1", "%b = add other i32 %a, 1"),
    ],
)
def test_values_count_and_not_their_spellings(old, new, other):
    diff(body(old), body(new), status=0)
    diff(body(old), body(other))


def test_what_is_implied_or_repeated_is_no_difference():
    old = 'target triple = "a"\n$v = comdat any\n@v = internal global i8 0, comdat, align 1\n'
    new = old.replace("internal", "internal dso_local").replace("comdat, align 1", "align 1")
    diff(old, f'target triple = "b"\n{new.rstrip()}, comdat($v)\n', status=0)


def test_module_assembly_is_one_text():
    diff('module asm "a\\0Ab\\0A"\n', 'module asm "a"\nmodule asm "b"\n', status=0)
    diff('module asm "ab"\n', 'module asm "a"\nmodule asm "b"\n')
    diff('module asm "b\\0Aa"\n', 'module asm "a"\nmodule asm "b"\n')


@pytest.mark.parametrize(
    "definition",
    ["define internal i8 @a.{}() {{ ret i8 {} }}\n", "@a.{} = private constant i8 {}\n"],
)
@pytest.mark.parametrize(
    "user",
    [
        'module asm "call NAME"',
        'define void @f() { call void asm "call NAME", ""() ret void }',
        'declare void @f() "probe-stack" = "NAME"',
        'declare void @f() #0 attributes #0 = { "vector-function-abi-variant"="_ZGVnN2v_f(NAME)" }',
        '!llvm.module.flags = !{!0} !0 = !{i32 1, !"stack-protector-guard-symbol", !"NAME"}',
    ],
)
def test_a_suffix_counts_where_a_string_has_the_name(definition, user):
    old, new = (definition.format(a, 1) + definition.format(b, 2) for a, b in ["12", "21"])
    diff(old + user.replace("NAME", "a.1"), new + user.replace("NAME", "a.1"))
    diff(old + user.replace("NAME", "b.1"), new + user.replace("NAME", "b.1"), status=0)


@pytest.mark.parametrize(
    ("name", "status"),
    [("abs", 1), ("sinf", 1), ("__divti3", 1), ("helper", 0), ("__cxx_global_var_init", 0)],
)
def test_a_suffix_counts_where_it_hides_a_library_name(name, status):
    text = "define internal void @{}() {{ ret void }}\n".format
    diff(text(name), text(f"{name}.1"), status=status)
    diff(text(f"{name}.2"), text(f"{name}.1"), status=0)


def test_an_empty_setting_is_none():
    text = 'target datalayout = "{0}"\n@v = global i8 0, section "{1}"\n'.format
    diff(text("", ""), "@v = global i8 0\n", status=0)
    diff(text("e", ""), "@v = global i8 0\n")
    diff(text("", "e"), "@v = global i8 0\n")


@pytest.mark.parametrize(
    ("word", "cause", "other"),
    [
        ("mustprogress", "willreturn", "nounwind"),
        ("nofree", "memory(argmem: read)", "memory(argmem: write)"),
        ("nosync", "memory(none)", "memory(none) convergent"),
    ],
)
def test_what_an_optimizer_infers_of_an_intrinsic_is_no_difference(word, cause, other):
    text = "declare void @{}() #0\nattributes #0 = {{ {} {} }}\n".format
    diff(text("llvm.x86.a", word, cause), text("llvm.x86.a", "", cause), status=0)
    diff(text("llvm.x86.a", word, other), text("llvm.x86.a", "", other))
    diff(text("a", word, cause), text("a", "", cause))


def test_an_alias_scope_is_blind_to_the_name_of_its_parameter():
    def text(first, second, used=0):
        return function([f"load i8, ptr null, !noalias !{{!{n}}}" for n in (0, 1, used)]) + (
            f'!0 = distinct !{{!0, !2, !"{first}"}}\n!1 = distinct !{{!1, !2, !"{second}"}}\n'
            '!2 = distinct !{!2, !"g"}\n'
        )

    named = text("g: %to", "g: %from")
    diff(named, text("g: argument 0", "g: argument 1"), status=0)
    diff(named, text("g: argument 0", "g: argument 1", used=1))
    diff(named, text("h: %to", "g: %from"))


def test_attributes_count_wherever_llvm_keeps_them():
    text = "declare void @llvm.{}() #0\nattributes #0 = {{ {} }}\n".format
    diff(text("trap", "cold"), text("trap", "hot"), status=0)
    diff(text("acme.read", "cold"), text("acme.read", "hot"))
    assert "+attributes #0 = { novel(2) }" in changed(text("a", "novel(1)"), text("a", "novel(2)"))


def test_the_order_of_blocks_never_counts():
    chance = random.Random(3)

    def text(blocks):
        table = "@t = constant ptr blockaddress(@f, %b1)\n"
        return (table + function(["br i1 true, label %b0, label %b1", *blocks])).encode()

    for case in range(100):
        blocks = [
            f"b{i}: %v{i} = add i32 %a, {chance.randrange(3) if i < 2 else i}\n"
            f"br i1 true, label %b{chance.randrange(8)}, label %b{chance.randrange(8)}"
            for i in range(8)
        ]
        shuffled = chance.sample(blocks, 8)
        edited = [block.replace("%v1 = add", "%v1 = mul") for block in shuffled]
        write({f"old/{case}.ll": text(blocks), f"same/{case}.ll": text(shuffled)})
        write({f"new/{case}.ll": text(edited)})
    lltok("diff", "old", "same")
    found = rows("diff", "old", "new", status=1)
    assert [(row["gained"], row["lost"]) for row in found] == [(1, 1)] * 100


def test_a_moved_suffix_is_no_difference():
    def text(first, second, values=(0, 0)):
        return (
            f"@k.{first} = internal global i8 {values[0]}\n"
            f"@k.{second} = internal global i8 {values[1]}\n"
            f"define ptr @f() {{ ret ptr @k.{first} }}\ndefine ptr @g() {{ ret ptr @k.{second} }}\n"
        )

    diff(text(1, 2), text(2, 3), status=0)
    diff(text(1, 2), "".join(reversed(text(2, 1).splitlines(keepends=True))), status=0)
    diff(text(1, 2), text(2, 3, (0, 7)))
    assert names() == ["k.3"]
    diff(text(1, 2).replace("internal", ""), text(2, 3).replace("internal", ""))


def test_a_comdat_counts_only_if_it_is_used():
    comdat, user = "$v = comdat {}\n".format, "@v = global i8 0{}\n".format
    diff(comdat("any") + user(""), user(""), status=0)
    diff(comdat("any") + user(""), comdat("largest") + user(""), status=0)
    for used in user(", comdat"), "define void @f() comdat($v) {\nret void\n}\n":
        diff(comdat("any") + used, comdat("largest") + used)
        assert names() == ["v"]


def test_a_definition_with_the_same_text_still_binds_what_it_uses():
    old = (
        "@0 = private global i8 0\n@1 = private global i8 0\n"
        "define ptr @f() { ret ptr @0 }\ndefine ptr @g() { ret ptr @0 }\n"
    )
    diff(old, old.replace("ptr @0 }", "ptr @1 }"), status=0)
    for name in "fg":
        diff(old, old.replace(f"@{name}() {{ ret ptr @0", f"@{name}() {{ ret ptr @1"))
        assert names()[0] == name
    table = "@t = constant ptr blockaddress(@f, %x)\n"
    jump = "indirectbr ptr %p, [label %{0}, label %{1}] {0}: ret i32 0 {1}: ret i32 1".format
    diff(table + function([jump("x", "y")]), table + function([jump("y", "x")]))
    assert names() == ["t"]


def test_an_excerpt_is_blind_to_the_numbers_that_it_does_not_define():
    text = "declare void @g() #{0}\ndefine void @f() {{ ret void, !a !{0}, !b !{1} }}\n".format
    diff(text(1, 2), text(30, 4), status=0)
    diff(text(1, 2), text(3, 3))


@pytest.mark.parametrize("linkage", ["internal", "private"])
def test_only_a_dot_and_digits_make_a_suffix(linkage):
    text = f"@{{0}} = {linkage} global i8 1\n@user = global ptr @{{0}}\n".format
    for name in "k.1", "k.2.30":
        diff(text("k"), text(name), status=0)
    for name in "k1", "k.", "k..1", "k.1.", "k.1a":
        diff(text("k"), text(name))


@pytest.mark.parametrize("kind", ["global", "constant"])
def test_assembly_tells_equal_private_variables_apart(kind):
    def text(named, used):
        variables = f"@v.1 = private {kind} i8 1\n@v.2 = private {kind} i8 1\n"
        return f'module asm ".long {named}"\n{variables}define ptr @f() {{ ret ptr @{used} }}\n'

    diff(text("w", "v.1"), text("w", "v.2"), status=0)
    for named in ".Lv.1", "v.2":
        diff(text(named, "v.1"), text(named, "v.2"))
        assert names()[0] == "f"


def test_named_metadata_in_pieces_is_one_list():
    def text(*pieces, last=2):
        lists = "".join(f"!n = !{{{piece}}}\n" for piece in pieces)
        return f"{lists}!0 = distinct !{{}}\n!1 = distinct !{{}}\n!2 = !{{i8 {last}}}\n"

    whole, halves = text("!0, !1, !0, !2"), text("!0, !1", "!0, !2")
    diff(whole, text("!0", "", "!1, !0", "!2"), status=0)
    diff(halves, text("!1", "!0, !1, !2"), status=0)
    for other in text("!0, !1", "!2, !0"), text("!0, !1", "!1, !2"), text("!0, !1"):
        diff(whole, other)
        diff(other, halves)
        assert names() == ["n"]
    assert changed(text("!0", "!2"), text("!0", "!2", last=3))[-1] == "+!2 = !{i8 3}"


@pytest.mark.parametrize("depth", [20_000, 300_000])
def test_a_type_that_is_too_deep_goes_by_its_tokens(depth):
    def text(name, inner):
        deep = "{" * depth + inner + "}" * depth
        return function([f"%{name} = alloca {deep}", f"store i8 0, ptr %{name}", "ret i32 0"])

    diff(text("x", "i8"), text("other", "i8"), status=0)
    old, new = text("x", "i8"), text("y", "i9")
    assert changed(old, new) == [
        mark + x.split("\n")[1].strip() for mark, x in zip("-+", (old, new), strict=True)
    ]
    found = rows("diff", "old.ll", "new.ll", status=1)
    assert [(row["new_instructions"], row["gained"], row["lost"]) for row in found] == [(3, 1, 1)]
