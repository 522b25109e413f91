#include "core/httpfile/fragments.h"

#include "core/httpfile/spelling.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

namespace redial {
namespace {

QHash<QString, BodyPiece> fragmentsByName(const Outline &outline)
{
    QHash<QString, BodyPiece> fragments;
    for (int line = 0; line < outline.lineCount(); ++line) {
        if (outline.lines[line].role != Outline::Role::Fragment)
            continue;
        QStringView words = outline.lines[line].text;
        BodyPiece piece{.text = words.toString() + u'\n', .line = line + 1};
        while (line + 1 < outline.lineCount() && outline.lines[line + 1].role == Outline::Role::Continued)
            piece.text += outline.lines[++line].text.toString() + u'\n';
        takeWord(words);
        fragments.insert(takeWord(words).toString(), piece);
    }
    return fragments;
}

void addUsedFragments(const QHash<QString, BodyPiece> &fragments, QList<BodyPiece> &body)
{
    static const QRegularExpression definition(uR"(\bfragment\s+(\w+)\s+on\b)"_s);
    static const QRegularExpression spread(uR"(\.\.\.\s*(\w+))"_s);
    QSet<QString> defined;
    for (const BodyPiece &piece : body) {
        for (const QRegularExpressionMatch &match : definition.globalMatch(piece.text))
            defined.insert(match.captured(1));
    }
    // It grows as it is read, since fragments use others.
    QList<BodyPiece> all = body;
    for (qsizetype i = 0; i < all.size(); ++i) {
        const QString text = all[i].text;
        for (const QRegularExpressionMatch &match : spread.globalMatch(text)) {
            const QString name = match.captured(1);
            if (fragments.contains(name) && !defined.contains(name))
                all.append(fragments[name]);
            defined.insert(name);
        }
    }
    body = all.sliced(body.size()) + body;
}

} // namespace

void addFragments(const Outline &outline, QList<FileRequest> &requests)
{
    const QHash<QString, BodyPiece> fragments = fragmentsByName(outline);
    for (FileRequest &request : requests) {
        if (request.isGraphQl && !fragments.isEmpty())
            addUsedFragments(fragments, request.body);
    }
}

} // namespace redial
