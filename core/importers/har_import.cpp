#include "core/importers/har_import.h"

#include "core/httpfile/form_layout.h"
#include "core/httpfile/parameters.h"

namespace redial {
namespace {

/// Those that belong to one connection, or that are made anew for each request.
bool isOfTransport(const QString &name)
{
    static const QStringList Names{"host", "content-length",    "connection", "accept-encoding",
                                   "te",   "transfer-encoding", "keep-alive", "proxy-connection"};
    return name.startsWith(u':') || Names.contains(name, Qt::CaseInsensitive);
}

void readHarBody(const LooseJson &data, RequestForm &form, const std::function<void(const QString &)> &note)
{
    const QString type = asLiteral(data["mimeType"].text());
    if (const QString text = data["text"].text(); !text.isEmpty()) {
        const bool isEncoded = data["encoding"].orElse(data["_encoding"]) == "base64";
        const QByteArray bytes = isEncoded ? QByteArray::fromBase64(text.toLatin1()) : text.toUtf8();
        return setTextBody(form, bytes.isValidUtf8() ? asLiteral(QString::fromUtf8(bytes)).toUtf8() : bytes,
                           type);
    }
    if (data["params"].size() == 0)
        return;
    form.body.kind = isMultipartType(type) ? BodyKind::Multipart : BodyKind::Form;
    removeHeaders(form, ContentTypeName);
    for (const LooseJson &part : data["params"].children()) {
        const QString name = asLiteral(part["name"].text());
        const bool isFile = !part["fileName"].text().isEmpty();
        // The recording may not choose which of the user's files is sent.
        if (isFile)
            note(u"the part %1 is off until you choose its file"_s.arg(excerpt(name)));
        form.body.fields.append(
            {name, isFile ? QString() : asLiteral(part["value"].text()), !isFile, isFile});
    }
}

RequestForm harRequest(const LooseJson &request, const std::function<void(const QString &)> &note)
{
    RequestForm form{.method = asLiteral(request["method"].text().toUpper()),
                     .url = asLiteral(request["url"].text())};
    if (form.method.isEmpty())
        form.method = u"GET"_s;
    form.title = excerpt(u'/' + form.url.section(u'?', 0, 0).section(u'#', 0, 0).section(u'/', 3));
    form.parameters = parametersOf(form.url, {});

    for (const LooseJson &header : request["headers"].children()) {
        if (const QString name = header["name"].text(); !isOfTransport(name))
            form.headers.append({asLiteral(name), asLiteral(header["value"].text())});
    }
    QStringList cookies;
    for (const LooseJson &cookie : request["cookies"].children())
        cookies.append(cookie["name"].text() + u'=' + cookie["value"].text());
    if (!cookies.isEmpty() && !headerIn(form, u"Cookie"))
        form.headers.append({u"Cookie"_s, asLiteral(cookies.join(u"; "))});
    readHarBody(request["postData"], form, note);
    if (form.body.kind == BodyKind::None && request["bodySize"].text().toDouble() > 0)
        note(u"its body was not recorded"_s);
    return form;
}

} // namespace

Collection importHar(const LooseJson &root)
{
    Collection collection{.format = ImportFormat::Har, .files = {{}}};
    ImportedFile &file = collection.files.first();
    // Where a redirect led is an entry of its own.
    file.defaults.settings.followRedirects = false;
    qsizetype number = 0;
    for (const LooseJson &entry : root["log"]["entries"].children()) {
        const auto note = [&collection, place = u"entry %1"_s.arg(++number)](const QString &message) {
            collection.note(place, message);
        };
        const QString url = entry["request"]["url"].text();
        if (url.startsWith(u"http://", Qt::CaseInsensitive)
            || url.startsWith(u"https://", Qt::CaseInsensitive))
            file.requests.append({harRequest(entry["request"], note)});
        else
            note(u"its URL is not an http or https one, so it was left out"_s);
    }
    return collection;
}

} // namespace redial
