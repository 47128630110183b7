"""A rewritten module is valid if its input was, and its code does what it did."""

import re
import subprocess
from pathlib import Path

import pytest
from harness import CASES, lltok, rows, tool, write
from test_print import STRIPS, printed, reprinted

PROGRAM = CASES / "rewrite/program.c"
WAYS = [["--strip", what] for what in [*STRIPS, ",".join(STRIPS)]] + [["--normalize"]]


def alone(name, text, *flags):
    done = lltok("extract", "--standalone", *flags, name, "-", input=text.encode())
    assert done.stderr == b""
    return done.stdout.decode()


def functions(text, *flags):
    found = rows("print", "--unit", "function", *flags, "-", input=text.encode())
    return [row["text"] for row in found]


def output_of(module):
    Path("a.ll").write_text(module)
    subprocess.run([tool("clang-22"), "-O2", "-w", "a.ll", "-o", "a.out"], check=True)
    return subprocess.run(["./a.out"], capture_output=True, check=True).stdout


def assembly_of(module, *flags):
    command = [tool("llc-22"), "-relocation-model=pic", *flags]
    return subprocess.run(command, input=module, capture_output=True, text=True, check=True).stdout


def test_a_program_prints_the_same():
    flags = ["-O2", "-g", "-Xclang", "-disable-llvm-passes", "-fno-discard-value-names"]
    command = [tool("clang-22"), *flags, "-S", "-emit-llvm", PROGRAM, "-o", "-"]
    module = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert output_of(module) == b"7 12 1 2 42\n"
    for rewritten in [
        printed("--strip", ",".join(STRIPS), text=module),
        printed("--normalize", text=module),
        alone("main", module, "--recursive"),
    ]:
        assert output_of(rewritten) == b"7 12 1 2 42\n"


# Stand-alone functions.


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


KERNELS = """define void @a() { ret void }
define void @b() { ret void }
!gpu.kernels = !{!0, !1}
!gpu.version = !{!2}
!llvm.ident = !{!3}
!0 = !{ptr @a, !"kernel"}
!1 = !{ptr @b, !"kernel"}
!2 = !{i32 2}
!3 = !{!"a compiler"}
"""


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


# Stripping.

ATTRIBUTES = """define noundef i8 @f(ptr nonnull align 1 %p) #0 {
  %v = call <2 x i8> @llvm.vp.load.v2i8.p0(ptr align 1 %p, <2 x i1> poison, i32 2) #1
  ret i8 0
}
attributes #0 = { nounwind convergent vscale_range(1,16) "target-cpu"="a" "tune-cpu"="b" }
attributes #1 = { nounwind }
"""


def test_a_call_that_must_not_return_stays_valid():
    text = """declare void @stop() noreturn
    declare ptr @objc_retainAutoreleasedReturnValue(ptr)
    define void @f() {
      call void @stop() [ "clang.arc.attachedcall"(ptr @objc_retainAutoreleasedReturnValue) ]
      unreachable
    }"""
    assert "noreturn" in reprinted(printed("--strip", "attributes", text=text))


def test_a_module_keeps_the_attributes_that_code_can_depend_on():
    assert printed("--strip", "attributes,names", text=ATTRIBUTES).splitlines() == [
        "define i8 @f(ptr %0) #0 {",
        "  %2 = call <2 x i8> @llvm.vp.load.v2i8.p0(ptr align 1 %0, <2 x i1> poison, i32 2)",
        "  ret i8 0",
        "}",
        'attributes #0 = { convergent vscale_range(1,16) "target-cpu"="a" }',
    ]
    assert "vscale_range" in reprinted(printed("--strip", "attributes", text=ATTRIBUTES))
    assert not re.search("#|align", functions(ATTRIBUTES, "--strip", "attributes")[0])


def test_a_module_keeps_the_metadata_that_code_can_depend_on():
    text = """@v = global i8 0, !associated !6, !other !6
!llvm.module.flags = !{!4, !5}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 1, !"target-abi", !"lp64d"}
!6 = !{ptr @a}
"""
    stripped = printed("--strip", "metadata", text=KERNELS + text)
    assert re.findall(r"![a-z][\w.]*", stripped) == [
        "!gpu.kernels",
        "!associated",
        "!llvm.module.flags",
    ]
    assert "!llvm.module.flags = !{!5}" in stripped
    reprinted(stripped)


KERNEL = b"""kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void k(global float *p, read_only image2d_t image) { printf("%f", *p); }"""


@pytest.mark.parametrize(
    "command",
    [["print", "--strip", "metadata"], ["extract", "--standalone", "--recursive", "k"]],
    ids=" ".join,
)
def test_a_kernel_is_launched_as_before(command):
    def compiled(source, *flags):
        target = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-nogpulib", "-O2", "-S"]
        command = [tool("clang-22"), *target, *flags, "-", "-o", "-"]
        return subprocess.run(command, input=source, capture_output=True, check=True).stdout

    def description(module):
        facts = rb"\.(?:reqd_workgroup_size|language|value_kind):\s.*|amdhsa.printf:\s+.*"
        return re.findall(facts, compiled(module, "-xir"))

    module = compiled(KERNEL, "-xcl", "-emit-llvm")
    expected = description(module)
    assert all(fact in b"".join(expected) for fact in [b"reqd", b"OpenCL", b"image", b"%f"])
    assert description(lltok(*command, "-", input=module).stdout) == expected


def test_a_kernel_keeps_the_alignment_of_its_local_memory():
    text = """define amdgpu_kernel void @k(ptr addrspace(3) noundef align 16 %p) { ret void }
define void @f(ptr addrspace(3) align 8 %p) { ret void }"""
    stripped = printed("--strip", "attributes", text=text)
    assert re.search(r"pointee_align: +16", assembly_of(stripped, "-mtriple=amdgcn-amd-amdhsa"))
    assert "align 8" not in stripped
    assert "align" not in functions(text, "--strip", "attributes")[0]


def test_a_shared_library_still_finds_its_stack_guard():
    text = """define void @f() sspreq { ret void }
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}"""
    stripped = printed("--strip", "metadata", text=text)
    assert ":got:__stack_chk_guard" in assembly_of(stripped, "-mtriple=aarch64-linux")


@pytest.mark.parametrize("name", ["cfi.functions", "aliases", "symvers"])
def test_the_lists_of_control_flow_integrity_stay(name):
    text = f'!{name} = !{{!0}}\n!0 = !{{!"f", !"g"}}\n'
    assert printed("--strip", "metadata", text=text) == text


@pytest.mark.parametrize("key", ["wchar_size", "Dwarf Version", "other"])
@pytest.mark.parametrize("flags", [["--strip", "metadata"], ["--normalize"]])
def test_a_required_flag_goes_only_with_its_requirement(key, flags):
    text = f"""!llvm.module.flags = !{{!0, !1}}
!0 = !{{i32 1, !"{key}", i32 4}}
!1 = !{{i32 3, !"requirement", !2}}
!2 = !{{!"{key}", i32 4}}"""
    result = reprinted(printed(*flags, text=text))
    assert ("requirement" in result) == (f'i32 1, !"{key}"' in result)
    assert key != "other" or "requirement" in result


def test_a_custom_section_of_webassembly_stays():
    text = '!wasm.custom_sections = !{!0}\n!0 = !{!"name", !"bytes"}\n'
    assert printed("--strip", "metadata", text=text + "!other = !{!1}\n!1 = !{}\n") == text


OLD = f"""define i32 @f(i32* %p, i1) {{
start:
  br i1 %0, label %1, label %done

; <label>:1:{"":38}; preds = %start
  br label %done

done:{"":45}; preds = %1, %start
  ret i32 0
}}
"""


@pytest.mark.parametrize("unit", ["module", "function"])
def test_old_text_gets_no_numbered_labels_and_its_comments_stay_true(unit):
    assert printed("--unit", unit, "--strip", "names", text=OLD).splitlines() == [
        "define i32 @f(i32*, i1) {",
        "  br i1 %1, label %3, label %4",
        "",
        f"; <label>:3:{'':38}; preds = %2",
        "  br label %4",
        "",
        f"; <label>:4:{'':38}; preds = %3, %2",
        "  ret i32 0",
        "}",
    ]
    for text in [OLD, OLD.replace("done: ", "done: %x = add i8 0, 0 ")]:
        for what in ["names", "names,comments"]:
            stripped = printed("--unit", unit, "--strip", what, text=text)
            assert not re.search(r"^\d", stripped, re.MULTILINE)
            reprinted(stripped)
    assert "\n4: " in printed("--unit", unit, "--strip", "names", text=OLD.replace("i32*", "ptr"))


JUMPS = """@early = global ptr blockaddress(@f, %b)
define void @f(i8 %x) { %y = add i8 %x, 1 br label %a a: br label %b b: ret void }
define ptr @late() { ret ptr blockaddress(@f, %a) }
"""


@pytest.mark.parametrize("flags", [["--strip", "names"], ["--normalize"]])
def test_only_a_block_that_a_later_entity_names_has_a_name(flags):
    stripped = printed(*flags, text=JUMPS)
    assert re.findall(r"blockaddress\(@f, (\S+)\)", stripped) == ["%3", "%block.3"]
    assert reprinted(stripped, "-passes=strip") == reprinted(JUMPS, "-passes=strip")
    assert printed(*flags, text=stripped) == stripped


@pytest.mark.parametrize("flags", [["--normalize"], ["--strip", "debug"]])
def test_a_debug_record_goes_even_if_it_is_cut_short(flags):
    text = "define void @f() {\n" + "  #dbg_value(i8 0, !1\n" * 50_000 + "  ret void\n}\n"
    assert printed(*flags, text=text) == "define void @f() {\n  ret void\n}\n"


# Renaming.


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("define internal void @abs.7() { ret void }", ["@abs.1"]),
        ("@memcpy.7 = internal global i8 0", ["@memcpy.1"]),
        ("@a.7 = internal global i8 0 @a = internal global i8 0", ["@a.1", "@a"]),
        ("@str.7 = private constant i8 0 @f.x.7 = internal global i8 0", ["@str", "@f.x"]),
        ("define internal void @_ZL1fv.7() { ret void }", ["@_ZL1fv"]),
        ("$a.b.7 = comdat any @a.b.7 = internal global i8 0", ["@a.b.7"]),
    ],
)
def test_no_global_gets_or_loses_a_name_that_means_something(text, names):
    assert re.findall(r"@[\w.]+", printed("--normalize", text=text)) == names


@pytest.mark.parametrize("flags", [[], ["--standalone"]])
@pytest.mark.parametrize(
    "other", ["declare void @.self()", "define private void @.self() { unreachable }"]
)
def test_a_function_that_calls_another_self_does_not_become_recursive(flags, other):
    text = "define void @f() { call void @.self() ret void }\n" + other
    normal = functions(other + text.partition("\n")[0], "--normalize", *flags)[-1]
    for form in [normal, functions(text, "--normalize", *flags)[0]]:
        own, callee = re.search(r"define void (\S+)\(\) \{\n  call void (\S+)\(", form).groups()
        assert own != callee


# Several modules.


@pytest.mark.parametrize("flags", WAYS, ids=" ".join)
@pytest.mark.parametrize("heading", [";--- {}.ll\n", 'source_filename = "{}"\n'])
def test_each_module_of_a_file_has_a_row(flags, heading):
    module = (
        "define i8 @f(ptr %p) { %v = load i8, ptr %p, !range !0 ret i8 %v }\n!0 = !{i8 0, i8 N}\n"
    )
    write({"a.ll": "".join(heading.format(n) + module.replace("N", n) for n in "23").encode()})
    texts = [reprinted(row["text"]) for row in rows("print", *flags, "a.ll")]
    bounds = [re.findall(r"i8 0, i8 (\d)", text) for text in texts]
    assert bounds == ([[], []] if "metadata" in flags[-1] else [["2"], ["3"]])
