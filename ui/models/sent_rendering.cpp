#include "ui/models/sent_rendering.h"

#include "core/http/url.h"
#include "core/run/hop_summary.h"

namespace redial::ui {
namespace {

QString describeBody(const RequestBody &body, const Secrets &hidden)
{
    constexpr qsizetype MostShown = 16 << 10;
    QString text;
    for (const RequestBody::Piece &piece : body.pieces) {
        if (const auto *file = std::get_if<FileSnapshot>(&piece)) {
            text += u"[%1 from %2]"_s.arg(describeSize(file->size), hidden.masked(file->path));
            continue;
        }
        const auto &bytes = std::get<QByteArray>(piece);
        text += QString::fromUtf8(hidden.masked(bytes.left(MostShown), bytes.size() > MostShown
                                                                           ? Secrets::Ending::CutShort
                                                                           : Secrets::Ending::Whole));
        if (bytes.size() > MostShown)
            text += u"[%1 more]"_s.arg(describeSize(bytes.size() - MostShown));
    }
    return text;
}

QString describeRequest(const Hop &hop, const Secrets &hidden)
{
    const Request &request = hop.request;
    QString text = u"%1 %2 %3\n"_s.arg(QString::fromLatin1(request.method),
                                       QString::fromLatin1(requestTarget(request.url)), hop.protocol());
    for (const Header &header : request.headers)
        text += u"%1: %2\n"_s.arg(QString::fromLatin1(header.name), QString::fromUtf8(header.value));
    return request.body.size() == 0 ? text : text + u'\n' + describeBody(request.body, hidden) + u'\n';
}

} // namespace

QByteArray renderSent(const QList<Hop> &hops, const Secrets &hidden)
{
    QStringList blocks;
    for (const Hop &hop : hops) {
        QString remark;
        if (const QString reason = reasonFor(hop); !reason.isEmpty())
            remark = u"# %1: %2\n"_s.arg(reason, hop.request.url.toString(QUrl::FullyEncoded));
        if (!hop.proxy.isEmpty())
            remark += u"# Through the proxy %1\n"_s.arg(hop.proxy);
        if (hop.failure && !hop.sent)
            remark += u"# None of this reached the server\n"_s;
        blocks.append(remark + describeRequest(hop, hidden));
    }
    return blocks.join(u'\n').toUtf8();
}

} // namespace redial::ui
