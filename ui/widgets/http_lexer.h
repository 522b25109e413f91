#pragma once

#include <QByteArray>

namespace redial::ui {

/// The values are Scintilla's style numbers.
enum class HttpStyle : char {
    Text,
    Separator,
    Title,
    Comment,
    Directive,
    Variable,
    Method,
    Name,
    String,
    Number,
    Keyword,
    Punctuation
};

/// Where whole lines of a .http file begin: at a request, or somewhere in a long body.
enum class HttpStart { Request, Body };

/// An HttpStyle for each byte. It only colours: what a file means is for core/httpfile to say.
QByteArray styleHttp(const QByteArray &text, HttpStart start);
/// The same for whole lines of a lab's set-up.
QByteArray styleSetup(const QByteArray &text);

} // namespace redial::ui
