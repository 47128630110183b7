"""A stand-alone function survives an optimizer, and behaves as it did in its module."""

import re
import subprocess

import pytest
from harness import tool
from test_print import STRIPS, printed, reprinted
from test_rewrite_meaning import KERNELS, alone, assembly_of, functions, output_of


@pytest.mark.parametrize(
    "linkage", ["internal", "private", "linkonce", "linkonce_odr", "available_externally dllimport"]
)
@pytest.mark.parametrize("flags", [[], ["--normalize"]])
def test_a_function_survives_an_optimizer(linkage, flags):
    module = alone("f", f"define {linkage} i32 @f(i32 %x) {{ ret i32 %x }}", *flags)
    assert "\ndefine " in reprinted(module, "-O2")


def test_a_variable_stays_writable_and_a_constant_stays_private():
    text = """@flag = internal global i1 false
@table = private constant i8 3
declare void @report(i1, ptr)
define void @f() { %v = load i1, ptr @flag call void @report(i1 %v, ptr @table) ret void }"""
    optimized = reprinted(alone("f", text), "-O2")
    assert "load i1, ptr @flag" in optimized
    assert "@table = private" in optimized
    assert "constant i8 3" in reprinted(alone("table", text), "-O2")


def test_a_function_keeps_its_own_marks():
    assert alone("b", KERNELS).split("\n\n")[1].splitlines() == [
        "!gpu.kernels = !{!1}",
        "!gpu.version = !{!2}",
        '!1 = !{ptr @b, !"kernel"}',
        "!2 = !{i32 2}",
    ]
    first, second = functions(KERNELS, "--standalone", "--normalize")
    assert first == second
    assert '!{ptr @.self, !"kernel"}' in reprinted(first)


@pytest.mark.parametrize("flags", [[], ["--normalize"], ["--strip", "attributes"]])
@pytest.mark.parametrize("convention", ["x86_stdcallcc", "cc 65", "x86_vectorcallcc"])
def test_an_alias_keeps_the_name_that_its_convention_gives_it(convention, flags):
    text = f"""target triple = "i686-pc-windows-msvc"
target datalayout = "e-m:x-p:32:32"
define {convention} void @g(ptr byval([3 x i32]) %p, i32) {{ ret void }}
@b = alias i8, ptr @g
@a = alias void (ptr, i32), ptr @b
define void @f(ptr %p) {{ call {convention} void @a(ptr byval([3 x i32]) %p, i32 1) ret void }}"""
    command = [tool("clang-22"), "--target=i686-pc-windows-msvc", "-w", "-S", "-xir", "-", "-o-"]
    module = alone("f", text, *flags).encode()
    assembly = subprocess.run(command, input=module, capture_output=True, check=True).stdout
    assert re.search(rb"call.*a@+16", assembly)


@pytest.mark.parametrize("other", ["@v", "@b"])
def test_two_names_of_a_variable_stay_one_variable(other):
    text = """@v = global i8 0
@b = alias i8, ptr @v
@a = alias i8, ptr @b
define i8 @f() { store i8 1, ptr X store i8 2, ptr @a %x = load i8, ptr X ret i8 %x }"""
    text = text.replace("X", other)
    assert "ret i8 2" in reprinted(alone("f", text), "-O2")


@pytest.mark.parametrize(
    "user",
    [
        '#0 attributes #0 = { "vector-function-abi-variant"="_ZGVnN2v_f(h),_ZGVnN4v_f(g.7)" }',
        '"modular-format"="printf,1,2,g.7,printf"',
        '"probe-stack"="g.7"',
        '"counting-function"="g.7"',
        r'"instrument-function-entry"="g\2E7"',
        '!llvm.module.flags = !{!0} !0 = !{i32 1, !"stack-protector-guard-symbol", !"g.7"}',
    ],
)
def test_a_global_that_a_string_names_is_there_under_that_name(user):
    text = f"""define internal void @g.7() {{ ret void }}
define void @f() {{ call void @e() ret void }}
declare void @e() {user}"""
    assert "@g.7()" in printed("--normalize", text=text)
    assert "declare void @g.7()" in alone("f", text, "--normalize")
    assert "@g.7()" not in printed("--normalize", text=re.sub(r'"(?=[a-z]+-)', '"x', text))


def test_a_relocation_keeps_the_global_that_it_names():
    text = """@kept.7 = internal constant i8 1
define void @f() { call void @llvm.reloc.none(metadata !"kept.7") ret void }"""
    assert "@kept.7 = " in printed("--normalize", text=text)
    assert "@kept.7 = " in reprinted(alone("f", text, "--normalize"), "-O2")
    assert "@kept.7 = " not in printed("--normalize", text=text.replace("reloc.none", "other"))


def test_assembly_stays_with_what_it_names():
    text = """module asm ".macro twice x"
@table.3 = internal constant i8 1
@mov = global i8 0
define void @f() { call void asm "mov table.3(%rip), %al; call f", ""() ret void }"""
    (module,) = functions(text, "--standalone", "--normalize")
    optimized = reprinted(module, "-O2")
    assert all(part in optimized for part in [".macro twice", "@table.3 = ", "void @f()"])
    assert "@mov" not in module
    assert "@table.3 = " in printed("--normalize", text=text)


@pytest.mark.parametrize(
    "definition",
    [
        "@g = internal global i8 0",
        "@g = private dso_local global i8 0",
        "@g = private constant i8 0",
        "define internal void @g() { ret void }",
        "@v = global i8 0\n@g = internal alias i8, ptr @v",
    ],
)
@pytest.mark.parametrize("flags", [[], ["--normalize"]])
def test_an_operand_of_assembly_stays_a_constant(definition, flags):
    text = f"""{definition}
define void @f() {{ call void asm sideeffect ".quad ${{0:c}}", "i"(ptr @g) ret void }}
define ptr @other() {{ ret ptr @g }}"""
    *_, module, other = functions(text, "--standalone", *flags)
    assert ".quad" in assembly_of(module, "-mtriple=x86_64-linux")
    assert "hidden" not in other


def test_assembly_in_one_function_does_not_change_another():
    text = """@t = internal constant i8 1
define void @a() { call void asm "mov t, %al", ""() ret void }
define ptr @b() { ret ptr @t }
define void @c() { call void asm "lea t, %eax", ""() ret void }"""
    modules = functions(text, "--standalone")
    assert modules == [alone(name, text) for name in "abc"]
    assert ["@t = internal" in module for module in modules] == [False, True, False]


CONSTRUCTORS = """#include <stdio.h>
static int base, other;
__attribute__((constructor(102))) static void second(void) { base *= 2; }
__attribute__((constructor(101))) static void first(void) { base = 21; }
__attribute__((destructor)) static void last(void) { puts("done"); }
int reader(void) { return base; }
int stranger(void) { return other++; }
int main(void) { printf("%d\\n", reader()); }
"""


@pytest.mark.parametrize("flags", [[], ["--normalize"], ["--strip", ",".join(STRIPS)]])
def test_constructors_stay_with_what_relies_on_them(flags):
    command = [tool("clang-22"), "-xc", "-S", "-emit-llvm", "-", "-o", "-"]
    text = subprocess.check_output(command, input=CONSTRUCTORS, text=True)

    def listed(name, *more):
        lists = re.findall(r"^@llvm.global_.*", reprinted(alone(name, text, *flags, *more)), re.M)
        return [re.findall(r"@(?:llvm.global_)?([a-z]+)", line) for line in lists]

    assert output_of(alone("main", text, "--recursive", *flags)) == b"42\ndone\n"
    assert listed("reader", "--recursive") == [["ctors", "second", "first"], ["dtors", "last"]]
    assert listed("stranger", "--recursive") == listed("reader") == listed("main") == []
    assert listed("first") == [["ctors", "first"]]
    assert listed("last") == [["dtors", "last"]]


def test_a_constructor_keeps_its_priority_and_its_variable():
    text = """%entry = type { i32, void ()*, i8* }
@v = linkonce_odr global i8 0
@llvm.global_ctors = appending global [3 x %entry] [%entry { i32 1, void ()* @e, i8* null },
  %entry zeroinitializer, %entry { i32 7, void ()* @f, i8* @v }]
declare void @e()
define internal void @f() { call void @e() ret void }"""
    (module,) = functions(text, "--standalone", "--normalize")
    assert "[1 x %entry] [%entry { i32 7, ptr @.self, ptr @v }]" in reprinted(module)


PTX = """target triple = "nvptx64-nvidia-cuda"
$h.2 = comdat any
@s.1 = internal addrspace(1) global i32 0
@s-1 = internal addrspace(1) global i32 1
@s_$_1 = addrspace(1) global i32 2
@.str = private addrspace(1) constant i32 3
define internal void @h.2() comdat { ret void }
define internal void @"i j.7"() { ret void }
define void @k(ptr %p) {
  store ptr addrspace(1) @s.1, ptr %p
  store volatile ptr addrspace(1) @s-1, ptr %p
  store volatile ptr addrspace(1) @s_$_1, ptr %p
  store volatile ptr addrspace(1) @.str, ptr %p
  call void @h.2()
  call void @"i j.7"()
  ret void
}
"""


@pytest.mark.parametrize("more", [[], ["--recursive"]])
@pytest.mark.parametrize("flags", [[], ["--normalize"]])
def test_ptx_gets_no_name_that_it_cannot_have(flags, more):
    def names(module):
        code = subprocess.check_output([tool("llc-22"), "-o", "-"], input=module, text=True)
        return re.findall(r"\.(?:func|u32) +([^\s(;]+)", re.sub("//.*", "", code))

    modules = functions(PTX, "--standalone", *flags, *more)
    assert all(re.fullmatch(r"[\w$]+", name) for module in modules for name in names(module))
    assert len(set(names(modules[2]))) == 7
    assert "@.str = private" in modules[2]
    assert "h_$_2" in set(names(alone("h.2", PTX, *flags))) & set(names(PTX))
    assert "@s.1 = " in alone("k", PTX.replace("nvptx64", "x86_64"), *flags)


@pytest.mark.parametrize(
    ("name", "assembly"),
    [
        ("a$b.3", 'module asm "call a$b.3"'),
        ("a$b.3", 'define void @g() { call void asm "mov $$a$$b.3, %eax", ""() ret void }'),
        ("x-y.3", r'module asm ".ascii \22\22; call \22x-y.3\22"'),
    ],
)
def test_assembly_may_use_any_name(name, assembly):
    text = f'{assembly}\n@"{name}" = internal global i8 0\n'
    assert re.search(rf'@"?{re.escape(name)}"? = internal', printed("--normalize", text=text))


@pytest.mark.parametrize(
    "key",
    [
        "define linkonce_odr void @k() comdat { ret void }",
        "@k = linkonce_odr global i8 0, comdat",
        "@v = private constant i8 0, comdat($k) @k = alias i8, ptr @v",
    ],
)
@pytest.mark.parametrize("flags", [[], ["--normalize"]])
def test_a_comdat_keeps_its_key_on_windows(key, flags):
    text = f"$k = comdat any {key} define internal void @f() comdat($k) {{ ret void }}"
    module = alone("f", f'target triple = "x86_64-pc-windows-msvc"\n{text}', *flags)
    subprocess.run([tool("llc-22"), "-o", "a.s"], input=module.encode(), check=True)
    assert "@k" not in alone("f", f'target triple = "x86_64-linux"\n{text}', *flags)


def test_a_body_is_kept_however_large_the_module_is():
    text = "".join(f"@g{n} = global i32 {n}\n" for n in range(50_000))
    text += "define void @target() { br label %here here: ret void }\n"
    text += "define ptr @user() { ret ptr blockaddress(@target, %here) }\n"
    assert reprinted(alone("user", text)).count("\ndefine ") == 2


def test_types_that_are_no_structs_come_before_their_users():
    text = """%row = type [2 x i64] %grid = type [2 x %row] %box = type { %grid }
define void @f() { %m = alloca %box ret void }"""
    reprinted(alone("f", text, "--normalize"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@0 = global i8 0 @1 = global i8 1 define i8* @f() { ret i8* @1 }", "ret i8* @0"),
        ('@0 = global i8 0 @"" = global i8 1 define ptr @f() { ret ptr @1 }', "ret ptr @0"),
    ],
)
def test_numbered_globals_have_no_gap_where_that_is_refused(text, expected):
    assert expected in alone("f", text)
    reprinted(alone("f", text))
