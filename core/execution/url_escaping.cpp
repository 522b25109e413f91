#include "core/execution/url_escaping.h"

#include "core/httpfile/spelling.h"

#include <QRegularExpression>
#include <QUrl>

namespace redial {
namespace {

QString percentEncoded(const QString &text, const QByteArray &kept = {})
{
    return QString::fromLatin1(QUrl::toPercentEncoding(text, kept));
}

/// The place of the piece whose `@` ends a user and password, or -1.
qsizetype endOfUserInfo(const Pieces &pieces)
{
    static const QRegularExpression delimiter(u"(?<!:|:/)/|[?#@]"_s);
    for (qsizetype i = 0; i < pieces.size(); ++i) {
        const qsizetype at = pieces[i].isValue() ? -1 : pieces[i].text.indexOf(delimiter);
        if (at >= 0)
            return pieces[i].text[at] == u'@' ? i : -1;
    }
    return -1;
}

class UrlWriter
{
public:
    enum class Place { Origin, Path, Name, Value, Fragment };

    const QString &url() const { return m_url; }

    void write(const QString &text)
    {
        for (const QChar c : text) {
            m_place = placeAfter(c);
            m_url += c;
        }
    }

    /// `following` is the text that comes next.
    Result<QString> escaped(const Piece &value, bool isUserInfo, QStringView following) const
    {
        switch (m_place) {
        case Place::Origin: return inOrigin(value, isUserInfo, following);
        case Place::Path: return inPath(value);
        case Place::Value: return percentEncoded(value.text);
        case Place::Name:
        case Place::Fragment: break;
        }
        return following.startsWith(u'=') ? percentEncoded(value.text)
                                          : QString(value.text).replace(u'#', u"%23"_s);
    }

private:
    bool awaitsHost() const { return m_url.endsWith(u':') || m_url.endsWith(u":/"); }

    Place placeAfter(QChar c) const
    {
        if (c == u'#')
            return Place::Fragment;
        if (m_place == Place::Origin && c == u'/' && !awaitsHost())
            return Place::Path;
        if ((m_place < Place::Name && c == u'?') || (m_place == Place::Value && c == u'&'))
            return Place::Name;
        return m_place == Place::Name && c == u'=' ? Place::Value : m_place;
    }

    Result<QString> inOrigin(const Piece &value, bool isUserInfo, QStringView following) const
    {
        if (isUserInfo && m_url.contains(u"://"))
            return percentEncoded(value.text, ":");
        if (!value.isFromServer || m_url.isEmpty())
            return value.text;

        static const QRegularExpression partOfHost(uR"(\A[\w.-]*\z)"_s);
        const bool startsPart = QStringView(u"/.:-@").contains(m_url.back());
        const bool hostGoesOn = !following.isEmpty() && !QStringView(u"/?#").contains(following.front());
        const bool isWholeHost = m_url.endsWith(u"://") && !hostGoesOn;
        const bool followsHost =
            !startsPart && (value.text.isEmpty() || QStringView(u"/?").contains(value.text.front()));
        if (isWholeHost || (followsHost && !hostGoesOn)
            || ((startsPart || following.startsWith(u'.')) && partOfHost.match(value.text).hasMatch()))
            return value.text;
        return std::unexpected(Diagnostic{
            u"%1 came from a server, and would change the URL's host"_s.arg(braced(value.variable))});
    }

    Result<QString> inPath(const Piece &value) const
    {
        static const QRegularExpression dots(uR"((\A|/)(\.|%2[eE]){1,2}(/|\z))"_s);
        if (value.isFromServer && dots.match(value.text).hasMatch()) {
            return std::unexpected(Diagnostic{
                u"%1 came from a server, and has a . or .. that would lead out of the URL's path"_s.arg(
                    braced(value.variable))});
        }
        // Such as a link to the next page.
        if (!m_url.endsWith(u'/') && (value.text.startsWith(u'/') || value.text.startsWith(u'?')))
            return value.text;
        return QString(value.text).replace(u'?', u"%3F"_s).replace(u'#', u"%23"_s);
    }

    QString m_url;
    Place m_place = Place::Origin;
};

QStringView textAfter(const Pieces &pieces, qsizetype place)
{
    return place + 1 < pieces.size() ? pieces[place + 1].text : QStringView();
}

QString withoutLineBreaks(const QString &text)
{
    QStringList lines = text.split(u'\n');
    for (qsizetype i = 0; i + 1 < lines.size(); ++i) {
        lines[i] = withoutTrailingSpace(lines[i]).toString();
        lines[i + 1] = withoutIndent(lines[i + 1]).toString();
    }
    return lines.join(QString());
}

} // namespace

Result<QString> landInUrl(const Pieces &pieces)
{
    if (std::ranges::none_of(pieces, &Piece::isValue))
        return joinedText(pieces);
    const qsizetype userInfoEnd = endOfUserInfo(pieces);
    UrlWriter writer;
    for (qsizetype i = 0; i < pieces.size(); ++i) {
        Result<QString> text = pieces[i].isValue()
                                   ? writer.escaped(pieces[i], i < userInfoEnd, textAfter(pieces, i))
                                   : pieces[i].text;
        if (!text)
            return text;
        writer.write(*text);
    }
    return writer.url();
}

QString landInForm(const Pieces &pieces)
{
    QString form;
    bool inValue = false;
    for (qsizetype i = 0; i < pieces.size(); ++i) {
        QString text = pieces[i].text;
        if (!pieces[i].isValue())
            text = withoutLineBreaks(text);
        else if (inValue || textAfter(pieces, i).startsWith(u'='))
            text = percentEncoded(text);
        const qsizetype ampersand = text.lastIndexOf(u'&');
        inValue = (inValue && ampersand < 0) || text.lastIndexOf(u'=') > ampersand;
        form += text;
    }
    return form;
}

} // namespace redial
