#include "ui/widgets/line_comments.h"

#include <QRegularExpression>

namespace redial::ui {

QByteArray withCommentsToggled(const QByteArray &text)
{
    // ### separates requests, and is no comment.
    static const QRegularExpression mark(R"(^([ \t]*)(?:#(?!##)|//) ?)", QRegularExpression::MultilineOption);
    static const QRegularExpression bare(R"(^[ \t]*+(?!#(?!##)|//)\S)", QRegularExpression::MultilineOption);
    static const QRegularExpression filled(R"(^(?=[ \t]*\S))", QRegularExpression::MultilineOption);
    // Latin-1 carries any bytes there and back.
    QString lines = QString::fromLatin1(text);
    return (lines.contains(bare) ? lines.replace(filled, "# ") : lines.replace(mark, "\\1")).toLatin1();
}

} // namespace redial::ui
