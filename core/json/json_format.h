#pragma once

#include <QByteArray>

#include <optional>

namespace redial {

/// Indents JSON that comes in pieces. Only white space changes, even if the text turns out not to be JSON.
class JsonIndenter
{
public:
    QByteArray feed(QByteArrayView piece);

private:
    /// Copies up to the string's closing quote or the piece's end, and says how much that was.
    qsizetype copyString(QByteArrayView piece, QByteArray &output);
    void copyOutsideString(char c, QByteArray &output);

    qsizetype m_depth = 0;
    /// The last byte outside a string that was not white space.
    char m_previous = 0;
    bool m_afterSpace = false;
    bool m_inString = false;
    bool m_escaped = false;
};

bool isJson(const QByteArray &text);
/// Whether this could be the first part of a longer JSON text.
bool startsAsJson(const QByteArray &text);

/// The same JSON, indented. Only white space changes. Empty if the text is not JSON.
std::optional<QByteArray> formatJson(const QByteArray &text);

} // namespace redial
