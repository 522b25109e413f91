#pragma once

#include "core/execution/template_text.h"

namespace redial {

/// Follows a body's syntax from one stretch to the next, and escapes each value for the place that it lands
/// in. A value that a JSON or XML body starts with is the document itself, and is left alone.
class BodyEscaper
{
public:
    enum class Syntax { Unknown, Plain, Json, Xml, Form };

    /// With no type, a body that starts with `{` or `[` is JSON.
    explicit BodyEscaper(const QString &contentType);

    bool isForm() const { return m_syntax == Syntax::Form; }
    Result<QString> land(const Pieces &pieces);

private:
    Result<QString> escaped(const Piece &value) const;
    void follow(QStringView text);
    void followParts(QStringView text);
    void endPartLine();
    void startDocument(Syntax syntax);

    Syntax m_syntax = Syntax::Unknown;
    bool m_hasBegun = false;
    bool m_inString = false;
    bool m_afterBackslash = false;
    bool m_inCdata = false;

    /// Of a multipart body, with its two hyphens.
    QString m_boundary;
    bool m_inPartHeaders = false;
    QString m_line;
    QString m_partType;
};

} // namespace redial
