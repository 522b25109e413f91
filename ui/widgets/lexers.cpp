#include "ui/widgets/lexers.h"

#include "ui/theme/colors.h"
#include "ui/theme/theme.h"

#include <Qsci/qscilexerbash.h>
#include <Qsci/qscilexercsharp.h>
#include <Qsci/qscilexerjavascript.h>
#include <Qsci/qscilexerjson.h>
#include <Qsci/qscilexerpython.h>

namespace redial::ui {
namespace {

void colourJson(QsciLexer &json, const Colors &c)
{
    json.setColor(c.accent, QsciLexerJSON::Property);
    for (const int style : {QsciLexerJSON::String, QsciLexerJSON::IRI, QsciLexerJSON::IRICompact})
        json.setColor(c.success, style);
    json.setColor(c.warning, QsciLexerJSON::Number);
    json.setColor(c.lost, QsciLexerJSON::Keyword);
    json.setColor(c.muted, QsciLexerJSON::Operator);
    json.setColor(c.error, QsciLexerJSON::Error);
}

/// Each language numbers its styles differently, but all describe them in the same words.
void colourProgram(QsciLexer &lexer, const Colors &c)
{
    constexpr int Styles = 32;
    for (int style = 0; style < Styles; ++style) {
        for (const auto &[word, colour] : {std::pair{u"keyword", c.accent},
                                           {u"number", c.warning},
                                           {u"string", c.success},
                                           {u"comment", c.muted}}) {
            if (lexer.description(style).contains(QStringView(word), Qt::CaseInsensitive))
                lexer.setColor(colour, style);
        }
    }
}

} // namespace

QsciLexer *makeLexer(CodeEditor::Language language, QObject *parent)
{
    switch (language) {
    case CodeEditor::Language::Json: return new QsciLexerJSON(parent);
    case CodeEditor::Language::Shell: return new QsciLexerBash(parent);
    case CodeEditor::Language::Python: return new QsciLexerPython(parent);
    case CodeEditor::Language::JavaScript: return new QsciLexerJavaScript(parent);
    case CodeEditor::Language::CSharp: return new QsciLexerCSharp(parent);
    case CodeEditor::Language::Plain: break;
    }
    return nullptr;
}

void colourLexer(QsciLexer &lexer)
{
    const Colors &c = colors();
    lexer.setDefaultPaper(c.surface);
    lexer.setDefaultColor(c.text);
    lexer.setFont(codeFont());
    lexer.setPaper(c.surface);
    lexer.setColor(c.text);
    lexer.setEolFill(false);
    if (qobject_cast<QsciLexerJSON *>(&lexer))
        colourJson(lexer, c);
    else
        colourProgram(lexer, c);
}

} // namespace redial::ui
