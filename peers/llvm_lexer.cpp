// Compiled with -fno-access-control: LLLexer keeps the end of its token private.
#include "peers/llvm_lexer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/LLLexer.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Type.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

#include <regex>

namespace {

using llvm::StringRef;
namespace kinds = llvm::lltok;

const char *const kind_names[] = {
#include "llvm_kind_names.inc"
};

template <class Visit> void lex(StringRef text, Visit visit) {
    static llvm::LLVMContext context;
    llvm::SourceMgr sources;
    llvm::SMDiagnostic diagnostic;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), llvm::SMLoc());
    text.consume_front("\xEF\xBB\xBF");
    llvm::LLLexer lexer(text, sources, diagnostic, context);
    while (lexer.Lex() != kinds::Eof)
        visit(lexer);
}

/// Makes the token end where `pattern` does, if that matches at its start.
bool extend(llvm::LLLexer &lexer, const std::regex &pattern) {
    std::cmatch match;
    if (!std::regex_search(lexer.TokStart, lexer.CurBuf.end(), match, pattern,
                           std::regex_constants::match_continuous))
        return false;
    lexer.CurPtr = match[0].second;
    return true;
}

const char *unknown_word_kind(StringRef word) {
    uint64_t width = 0;
    if (word.consume_front("f0x"))
        return !word.empty() && llvm::all_of(word, llvm::isHexDigit) ? "APFloat" : "Error";
    bool is_type =
        word.consume_front("b") && !word.getAsInteger(10, width) && width >= 1 && width <= 1 << 23;
    return is_type ? "Type" : "Error";
}

const char *amended_kind(llvm::LLLexer &lexer) {
    static const std::regex newer_float(R"([-+](inf|qnan)(?!\w)|[-+]s?nan\(0x[[:xdigit:]]+\)|)"
                                        R"([-+]?0x[[:xdigit:]]+\.[[:xdigit:]]*[pP][-+]?\d+)");
    const StringRef rest(lexer.TokStart, static_cast<size_t>(lexer.CurBuf.end() - lexer.TokStart));
    const kinds::Kind kind = lexer.getKind();
    const bool digit_follows = rest.size() > 1 && llvm::isDigit(rest[1]);

    if (kind == kinds::exclaim && digit_follows) {
        lexer.CurPtr = rest.drop_front().drop_while(llvm::isDigit).begin();
        return "MetadataID";
    }
    const bool may_be_float = rest[0] == '+' || rest[0] == '-' || rest.starts_with("0x");
    if (kind != kinds::LabelStr && may_be_float && extend(lexer, newer_float))
        return "APFloat";
    const bool is_word =
        (llvm::isAlpha(rest[0]) || rest[0] == '_') && !(rest[0] == 'i' && digit_follows);
    if (kind == kinds::Error && is_word) {
        const StringRef word = rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
        lexer.CurPtr = word.end();
        return unknown_word_kind(word);
    }
    return kind_names[kind];
}

} // namespace

size_t llvm_count_tokens(const char *text, size_t size) {
    size_t count = 0;
    lex({text, size}, [&](const llvm::LLLexer &) { count++; });
    return count;
}

void llvm_each_token(const char *text, size_t size, llvm_token_function *visit, void *context) {
    lex({text, size}, [&](llvm::LLLexer &lexer) {
        const char *kind = amended_kind(lexer);
        visit(context, static_cast<size_t>(lexer.TokStart - text),
              static_cast<size_t>(lexer.CurPtr - lexer.TokStart), kind);
    });
}

void llvm_each_value(const char *text, size_t size, llvm_value_function *visit, void *context) {
    lex({text, size}, [&](llvm::LLLexer &lexer) {
        const kinds::Kind kind = lexer.getKind();
        std::string value;
        llvm::raw_string_ostream out(value);
        if (StringRef(amended_kind(lexer)) != kind_names[kind])
            return;
        if (kind == kinds::APSInt)
            out << lexer.getAPSIntVal();
        else if (kind == kinds::Type)
            out << *lexer.getTyVal();
        else if (kind >= kinds::LabelID && kind < kinds::LabelStr)
            out << lexer.getUIntVal();
        else if (kind >= kinds::LabelStr && kind <= kinds::StringConstant)
            out << lexer.getStrVal();
        else
            return;
        visit(context, static_cast<size_t>(lexer.TokStart - text), value.data(), value.size());
    });
}
