// Reads all of a module but its bodies, whose places it notes.
#include "bitcode/attributes.h"
#include "bitcode/keywords.h"
#include "bitcode/metadata.h"
#include "bitcode/values.h"
#include "support/ascii.h"

/// The number that the bytes start with, or 0. It stops growing at 2^24, past any that is valid.
static uint32_t leading_number(const char *bytes, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; i < size && is_digit(bytes[i]) && number < 1 << 24; i++)
        number = 10 * number + (uint32_t)(bytes[i] - '0');
    return number;
}

/// 0 if the producer does not name a release of LLVM.
static llvm_release release_of(const char *producer) {
    enum { FAR_OFF = 200 };
    size_t major =
        strncmp(producer, "LLVM", 4) == 0 ? leading_number(producer + 4, strlen(producer + 4)) : 0;
    return (llvm_release)(major ? LLVM(min_size(major, FAR_OFF)) : 0);
}

static void keep_unless_empty(reader *self, struct span *span, struct string_ref text) {
    *span = text.size > 0 ? keep_quoted(self, text) : (struct span){0};
}

static void take_data_layout(reader *self) {
    struct string_ref text = lltok_bc_take_text(self);
    for (size_t i = 0; i < text.size; i++) {
        if (i > 0 && text.data[i - 1] != '-')
            continue;
        if (text.data[i] == 'P')
            self->module.program_space = leading_number(text.data + i + 1, text.size - i - 1);
        if (text.data[i] == 'A')
            self->module.alloca_space = leading_number(text.data + i + 1, text.size - i - 1);
    }
    keep_unless_empty(self, &self->module.data_layout, text);
}

/// Properties come before their assembly. Each is a name, a zero and a value.
static void take_asm_property(reader *self) {
    struct string_ref text = lltok_bc_take_text(self);
    const char *zero = memchr(text.data, '\0', text.size);
    check(self, zero != NULL, "a property of assembly has no value");
    size_t start = text_size(self), name_size = (size_t)(zero - text.data);
    put(self, self->module.has_asm_properties ? ", " : "module asm(");
    lltok_bc_put_escaped(self, (struct string_ref){text.data, name_size});
    put(self, ": ");
    put_quoted(self, (struct string_ref){zero + 1, text.size - name_size - 1});
    self->module.has_asm_properties = true;
    PUSH(self, self->module_asm, lltok_bc_keep(self, start));
}

static void take_asm(reader *self) {
    struct string_ref text = lltok_bc_take_text(self);
    size_t start = text_size(self);
    bool is_list = since(self, SINCE_ASM_LISTS) || self->module.has_asm_properties;
    if (text.size == 0 && !self->module.has_asm_properties)
        return;
    if (is_list)
        put(self, self->module.has_asm_properties ? ")\n" : "module asm\n");
    self->module.has_asm_properties = false;
    for (size_t done = 0; done == 0 || done < text.size;) {
        const char *line = text.data + done, *end = memchr(line, '\n', text.size - done);
        size_t size = end ? (size_t)(end - line) : text.size - done;
        put(self, is_list ? "    " : "module asm ");
        put_quoted(self, (struct string_ref){line, size});
        put(self, "\n");
        done += size + 1;
    }
    PUSH(self, self->module_asm, lltok_bc_keep(self, start));
}

static struct string_ref in_string_table(reader *self, uint64_t offset, uint64_t size) {
    if (size == 0)
        return (struct string_ref){"", 0};
    check(self, self->string_table.data != NULL, "the file ends before its table of names");
    check(self, offset <= self->string_table.size && size <= self->string_table.size - offset,
          "a name lies outside the table of names");
    return (struct string_ref){self->string_table.data + offset, (size_t)size};
}

/// Before LLVM 5, globals have their names in a block after the bodies.
static struct string_ref take_name(reader *self) {
    if (!self->module.has_string_table)
        return (struct string_ref){"", 0};
    uint64_t offset = take(self);
    return in_string_table(self, offset, take(self));
}

static void take_partition(reader *self, struct global *global) {
    uint64_t offset = take_or_zero(self);
    keep_unless_empty(self, &global->partition, in_string_table(self, offset, take_or_zero(self)));
}

static void take_comdat(reader *self) {
    static const lltok_kind SELECTIONS[] = {0,          W(any),           W(exactmatch),
                                            W(largest), W(nodeduplicate), W(samesize)};
    struct string_ref name = take_name(self);
    lltok_kind selection = LOOK_UP(self, SELECTIONS, take(self), "kind of comdat");
    if (!self->module.has_string_table) {
        take(self);
        name = lltok_bc_take_text(self);
    }
    PUSH(self, self->comdats,
         {.name = lltok_bc_keep_name(self, '$', name), .selection = selection});
}

static lltok_kind take_linkage(reader *self) {
    // clang-format off
    static const lltok_kind LINKAGES[] = {
        [0] = W(external), [2] = W(appending), [3] = W(internal), [7] = W(extern_weak),
        [8] = W(common), [9] = W(private), [12] = W(available_externally),
        [16] = W(weak), [17] = W(weak_odr), [18] = W(linkonce), [19] = W(linkonce_odr),
        // Zig uses their older numbers.
        [1] = W(weak), [10] = W(weak_odr), [4] = W(linkonce), [11] = W(linkonce_odr)};
    // clang-format on
    return LOOK_UP(self, LINKAGES, take(self), "linkage");
}

/// A field that may be missing, and that has no word, one, or another.
static lltok_kind take_choice(reader *self, lltok_kind first, lltok_kind second, const char *what) {
    uint64_t field = take_or_zero(self);
    check_known(self, field <= 2, what, field);
    return field == 0 ? 0 : field == 1 ? first : second;
}

static void take_visibility(reader *self, struct global *global) {
    global->visibility = take_choice(self, W(hidden), W(protected), "visibility");
}

static void take_storage(reader *self, struct global *global) {
    global->storage = take_choice(self, W(dllimport), W(dllexport), "DLL storage");
}

static void take_unnamed_addr(reader *self, struct global *global) {
    global->unnamed_addr =
        take_choice(self, W(unnamed_addr), W(local_unnamed_addr), "unnamed_addr");
}

static uint8_t take_at_most(reader *self, uint8_t most, const char *what) {
    uint64_t field = take_or_zero(self);
    check_known(self, field <= most, what, field);
    return (uint8_t)field;
}

/// Zig writes 2 where the linkage implies it.
static void take_dso_local(reader *self, struct global *global) {
    global->is_dso_local = take_at_most(self, 2, "preemption") == 1;
}

static uint32_t take_optional_index(reader *self) {
    return narrow(self, take_or_zero(self));
}

static void take_variable(reader *self, struct global *global) {
    enum { IS_CONSTANT = 1, HAS_VALUE_TYPE = 2 };
    uint32_t bits = take_index(self);
    check_known(self, bits & HAS_VALUE_TYPE, "form of variable", bits);
    global->is_constant = bits & IS_CONSTANT;
    global->address_space = bits >> 2;
    global->operands[0] = take_index(self);
    global->linkage = take_linkage(self);
    global->alignment = to_alignment(self, take(self));
    global->section = take_index(self);
    take_visibility(self, global);
    global->thread_model = take_at_most(self, 4, "thread model");
    take_unnamed_addr(self, global);
    global->is_externally_initialized = to_flag(self, take_or_zero(self));
    take_storage(self, global);
    global->comdat = take_optional_index(self);
    global->attributes = take_optional_index(self);
    take_dso_local(self, global);
    take_partition(self, global);
    global->sanitizers = take_at_most(self, 15, "sanitizers");
    global->code_model = take_at_most(self, 5, "code model");
}

static void take_function(reader *self, struct global *global) {
    enum { PERSONALITY, PREFIX, PROLOGUE };
    check_known(self, type_at(self, global->type)->code == TYPE_FUNCTION, "type of function",
                global->type);
    global->convention = take_index(self);
    global->has_body = !to_flag(self, take(self));
    global->linkage = take_linkage(self);
    global->attributes = take_index(self);
    global->alignment = to_alignment(self, take(self));
    global->section = take_index(self);
    take_visibility(self, global);
    global->collector = take_optional_index(self);
    take_unnamed_addr(self, global);
    global->operands[PROLOGUE] = take_optional_index(self);
    take_storage(self, global);
    global->comdat = take_optional_index(self);
    global->operands[PREFIX] = take_optional_index(self);
    global->operands[PERSONALITY] = take_optional_index(self);
    take_dso_local(self, global);
    global->address_space = has_field(self) ? take_index(self) : self->module.program_space;
    take_partition(self, global);
    global->preferred_alignment = to_alignment(self, take_or_zero(self));
}

static void take_alias_or_ifunc(reader *self, struct global *global) {
    global->address_space = take_index(self);
    global->operands[0] = take_index(self) + 1;
    global->linkage = take_linkage(self);
    take_visibility(self, global);
    if (global->code == MODULE_ALIAS) {
        take_storage(self, global);
        global->thread_model = take_at_most(self, 4, "thread model");
        take_unnamed_addr(self, global);
    }
    take_dso_local(self, global);
    take_partition(self, global);
}

static void name_global(reader *self, struct value *value, struct string_ref name) {
    static const char RELOCATE[] = "llvm.experimental.gc.relocate";
    self->globals.items[value->detail].is_relocate =
        name.size >= strlen(RELOCATE) && memcmp(name.data, RELOCATE, strlen(RELOCATE)) == 0;
    self->module.has_relocate |= self->globals.items[value->detail].is_relocate;
    value->text = lltok_bc_keep_name(self, '@', name);
}

static void take_global(reader *self, int code) {
    struct string_ref name = take_name(self);
    struct global global = {
        .value = (uint32_t)self->values.count, .type = take_type(self), .code = (uint8_t)code};
    if (code == MODULE_VARIABLE)
        take_variable(self, &global);
    else if (code == MODULE_FUNCTION)
        take_function(self, &global);
    else
        take_alias_or_ifunc(self, &global);
    check(self,
          global.section <= self->sections.count && global.comdat <= self->comdats.count &&
              global.collector <= self->collectors.count,
          "an operand names no section, comdat or collector");
    PUSH(self, self->values,
         {.type = lltok_bc_pointer_to(self, global.type, global.address_space),
          .detail = (uint32_t)self->globals.count,
          .form = VALUE_GLOBAL});
    PUSH(self, self->globals, global);
    if (name.size > 0)
        name_global(self, &self->values.items[global.value], name);
}

static void take_record(reader *self, int code) {
    uint64_t version = 0;
    switch (code) {
    case MODULE_VERSION:
        version = take(self);
        check_known(self, version == 1 || version == 2, "version of bitcode:", version);
        self->module.has_version = true;
        self->module.has_string_table = version == 2;
        break;
    case MODULE_SOURCE:
        keep_unless_empty(self, &self->module.source, lltok_bc_take_text(self));
        break;
    case MODULE_TRIPLE:
        keep_unless_empty(self, &self->module.triple, lltok_bc_take_text(self));
        break;
    case MODULE_DATA_LAYOUT:
        take_data_layout(self);
        break;
    case MODULE_ASM_PROPERTY:
        take_asm_property(self);
        break;
    case MODULE_ASM:
        take_asm(self);
        break;
    case MODULE_SECTION:
        PUSH(self, self->sections, keep_quoted(self, lltok_bc_take_text(self)));
        break;
    case MODULE_GC:
        PUSH(self, self->collectors, keep_quoted(self, lltok_bc_take_text(self)));
        break;
    case MODULE_COMDAT:
        take_comdat(self);
        break;
    case MODULE_VARIABLE:
    case MODULE_FUNCTION:
    case MODULE_ALIAS:
    case MODULE_IFUNC:
        check_known(self, self->module.has_version, "version of bitcode:", 0);
        take_global(self, code);
        break;
    case MODULE_NAMES_OFFSET:
    case MODULE_METADATA_COUNT:
    case MODULE_HASH:
    case MODULE_GUIDS: // They serve linkers and lazy readers, and have no text.
        self->field = self->fields_end;
        break;
    default:
        lltok_bc_unknown(self, "module record", (uint64_t)code);
    }
    end_record(self, code);
}

static void read_global_names(reader *self, struct extent extent) {
    struct block block = lltok_bc_enter(self, extent, 0);
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK;) {
        check_known(self, code == NAME_OF_VALUE || code == NAME_OF_FUNCTION, "record of names",
                    (uint64_t)code);
        struct value *value = value_at(self, take(self));
        check(self, value->form == VALUE_GLOBAL, "a constant has a name");
        if (code == NAME_OF_FUNCTION)
            take(self);
        name_global(self, value, lltok_bc_take_text(self));
    }
}

static void read_strings(reader *self, struct extent extent) {
    struct block block = lltok_bc_enter(self, extent, 0);
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK;) {
        check_known(self, code == 1, "record of names", (uint64_t)code);
        struct span text = keep_quoted(self, lltok_bc_take_text(self));
        if (extent.id == BLOCK_BUNDLE_TAGS)
            PUSH(self, self->bundle_tags, text);
        else
            PUSH(self, self->sync_scopes, text);
    }
}

static void postpone(reader *self, struct extent *place, struct extent extent) {
    check(self, place->id == 0, "a module has two tables of attributes");
    *place = extent;
}

static void read_block(reader *self, struct extent extent) {
    switch (extent.id) {
    case BLOCK_INFO:
        lltok_bc_read_block_info(self, extent);
        break;
    case BLOCK_ATTRIBUTE_GROUPS:
        postpone(self, &self->module.groups, extent);
        break;
    case BLOCK_ATTRIBUTE_LISTS:
        postpone(self, &self->module.lists, extent);
        break;
    case BLOCK_TYPES:
        lltok_bc_read_types(self, extent);
        if (self->module.release == 0)
            self->module.release = self->module.has_typed_pointers ? RELEASE_OF_TYPED_POINTERS
                                                                   : RELEASE_OF_OPAQUE_POINTERS;
        break;
    case BLOCK_CONSTANTS:
        check(self, self->types.count > 0, "a module has no types");
        lltok_bc_read_constants(self, extent);
        break;
    case BLOCK_METADATA:
    case BLOCK_METADATA_KINDS:
        lltok_bc_read_metadata(self, extent);
        break;
    case BLOCK_BUNDLE_TAGS:
    case BLOCK_SYNC_SCOPES:
        read_strings(self, extent);
        break;
    case BLOCK_FUNCTION:
        PUSH(self, self->bodies, extent);
        break;
    case BLOCK_NAMES:
        if (!self->module.has_string_table)
            read_global_names(self, extent);
        break;
    case BLOCK_USE_LISTS: // Only those of basic blocks show in the text.
    case BLOCK_SUMMARY:
    case BLOCK_FULL_SUMMARY:
        break;
    default:
        lltok_bc_unknown(self, "block", extent.id);
    }
}

void lltok_bc_read_module(reader *self, const struct listed_module *module) {
    lltok_bc_start_file(self, self->input.data + module->facts.file_offset,
                        (size_t)module->facts.file_size);
    if (module->is_of_other_epoch)
        lltok_bc_fail(self, LLTOK_ERROR_UNSUPPORTED, "unknown epoch of bitcode");
    self->string_table = module->string_table;
    self->module =
        (struct module){.release = release_of(module->producer), .work_left = self->text_limit};
#define CLEAR_ARRAY(type, name) self->name.count = 0;
    MODULE_ARRAYS(CLEAR_ARRAY)
    interner_clear(&self->type_keys);
    RESERVE(self, self->strings, SHORT_COPY);
    PUSH(self, self->words, 0); // So that a list at 0 is empty.
    PUSH(self, self->nodes, {.slot = PRINTED_INLINE});

    struct block block = lltok_bc_enter(self, module->block, 0);
    for (int code; (code = lltok_bc_next_entry(self, &block)) != END_OF_BLOCK;) {
        if (code == INNER_BLOCK)
            read_block(self, self->inner);
        else
            take_record(self, code);
    }
    check(self, self->types.count > 0, "a module has no types");
    check(self, !self->module.has_asm_properties, "a property has no assembly");
    lltok_bc_read_attributes(self);
    self->module.shared_nodes = self->nodes.count;
}
