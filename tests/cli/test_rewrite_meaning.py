"""A rewritten module is valid if its input was, and its code does what it did."""

import re
import subprocess
from pathlib import Path

import pytest
from harness import CASES, lltok, rows, tool, write
from test_print import STRIPS, printed, reprinted

PROGRAM = CASES / "rewrite/program.c"
WAYS = [["--strip", what] for what in [*STRIPS, ",".join(STRIPS)]] + [["--normalize"]]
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
