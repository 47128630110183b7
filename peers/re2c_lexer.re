#include "peers/re2c_lexer.h"

#define TOKEN(number) kind = (number); goto found
#define KIND(name) TOKEN(LLTOK_KIND_##name)

size_t re2c_next(const char *text, struct re2c_batch *batch) {
    const unsigned char *const first = (const unsigned char *)text;
    const unsigned char *YYCURSOR = first, *YYMARKER = first;
    size_t count = 0;
    while (count < RE2C_BATCH_SIZE) {
        const unsigned char *start = YYCURSOR;
        lltok_kind kind;
        /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:yyfill:enable = 0;

        digit = [0-9];
        hex = [0-9A-Fa-f];
        word = [A-Za-z0-9_];
        name_byte = word | [-$.];
        string = ["] [^"\x00]* ["];
        name = (name_byte \ digit) name_byte* | string;

        [\x00]                          { YYCURSOR--; break; }
        [ \t\r\n]+ | ";" [^\r\n\x00]*   { continue; }

        !include "re2c_spellings.re";

        digit+ ":"                      { KIND(LABEL_ID); }
        (name_byte+ | string) ":"       { KIND(LABEL_NAME); }
        string                          { KIND(STRING_LITERAL); }
        "%" name                        { KIND(LOCAL_NAME); }
        "@" name                        { KIND(GLOBAL_NAME); }
        "$" name                        { KIND(COMDAT_NAME); }
        "%" digit+                      { KIND(LOCAL_ID); }
        "@" digit+                      { KIND(GLOBAL_ID); }
        "#" digit+                      { KIND(ATTRIBUTE_GROUP_ID); }
        "^" digit+                      { KIND(SUMMARY_ID); }
        "!" digit+                      { KIND(METADATA_ID); }
        "!" (name_byte | [\\])+         { KIND(METADATA_NAME); }
        "-"? digit+ | [us] "0x" hex+    { KIND(INTEGER_LITERAL); }
        ("0x" [KLMHR]? | "f0x") hex+
            | [-+]? digit+ "." digit* ([eE] [-+]? digit+)?
            | [-+] ("inf" | "qnan" | "s"? "nan(0x" hex+ ")")
            | [-+]? "0x" hex+ "." hex* [pP] [-+]? digit+
                                        { KIND(FLOAT_LITERAL); }
        "i" digit+                      { KIND(INTEGER_TYPE); }
        "b" digit+                      { KIND(BYTE_TYPE); }
        "DW_TAG_" word*                 { KIND(DWARF_TAG); }
        "DW_ATE_" word*                 { KIND(DWARF_ENCODING); }
        "DW_VIRTUALITY_" word*          { KIND(DWARF_VIRTUALITY); }
        "DW_LANG_" word*                { KIND(DWARF_LANGUAGE); }
        "DW_LNAME_" word*               { KIND(DWARF_LANGUAGE_NAME); }
        "DW_CC_" word*                  { KIND(DWARF_CONVENTION); }
        "DW_OP_" word*                  { KIND(DWARF_OPERATION); }
        "DW_MACINFO_" word*             { KIND(DWARF_MACRO); }
        "DW_APPLE_ENUM_KIND_" word*     { KIND(DWARF_ENUM_KIND); }
        "DIFlag" word*                  { KIND(DEBUG_FLAG); }
        "DISPFlag" word*                { KIND(SUBPROGRAM_FLAG); }
        "CSK_" word*                    { KIND(CHECKSUM_KIND); }
        [A-Za-z_] word*                 { KIND(PLAIN_WORD); }
        *                               { KIND(ERROR_STRAY_BYTE); }
        */
    found:
        batch->kind[count] = kind;
        batch->start[count] = (uint32_t)(start - first);
        batch->length[count++] = (uint32_t)(YYCURSOR - start);
    }
    batch->count = count;
    return (size_t)(YYCURSOR - first);
}
