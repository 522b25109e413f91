#include "tests/core/httpfile/hostile.h"

#include "core/http/auth_keys.h"
#include "core/httpfile/parameters.h"

namespace redial::test {

QString Hostile::text()
{
    static const QStringList pieces =
        u"a|b|1|word|é|😀| | |\t|\n|\n|\r|\x01|\u00a0|\ufeff|#|###|//|@|@x =|=|:|;|&|?|??|?? "
        u"|\"|\"a\"|\\|%|%41|+|< |<@ |"
        "> |>> |<> |{%|%}|{{|}}|{{v}}|{{a b&c}}|{|[|--|.js|GET|GET /|get|http://h|/| HTTP/1.1|HTTP/1.1 200|# @name "_s
            .split(u'|');
    QString text;
    for (qsizetype count = below(5); count > 0; --count)
        text += oneOf(pieces);
    return text;
}

QList<Field> Hostile::rows(bool mayBeFiles)
{
    QList<Field> rows;
    for (qsizetype count = below(4); count > 0; --count)
        rows.append({text(), text(), below(4) > 0, mayBeFiles && below(4) == 0});
    return rows;
}

Settings Hostile::settings()
{
    const auto maybeText = [this] { return below(4) == 0 ? text() : QString(); };
    const auto maybeSwitch = [this] { return below(3) == 0 ? std::optional(below(2) == 0) : std::nullopt; };
    std::optional<AuthSpec> auth;
    if (below(2) == 0) {
        auth = {AuthKindNames[below(AuthKindNames.size())].value};
        for (const AuthKey &key : authKeys(auth->kind)) {
            if (const QString value = text(); !value.isEmpty())
                auth->values.insert(key.name.toString(), value);
        }
    }
    return {maybeText(), auth,        maybeSwitch(), maybeSwitch(), maybeSwitch(), maybeText(),
            maybeText(), maybeText(), maybeText(),   maybeText(),   maybeText()};
}

BodySpec Hostile::body()
{
    const auto kind = static_cast<BodyKind>(below(6));
    if (kind == BodyKind::Json || kind == BodyKind::Text)
        return {kind, (text() + text()).toUtf8()};
    if (kind == BodyKind::Form || kind == BodyKind::Multipart)
        return {kind, {}, rows(true)};
    return {.kind = kind, .path = kind == BodyKind::File ? text() : QString()};
}

Field Hostile::header()
{
    return {oneOf({"Content-Type", "content-type", "Authorization", "X-A", text(), text()}),
            oneOf({"application/json", "application/x-www-form-urlencoded", "multipart/form-data",
                   "multipart/form-data; boundary=", "Bearer ", "Basic a ", "", ""})
                + (below(2) == 0 ? text() : QString()),
            below(4) > 0};
}

void Hostile::change(RequestForm &form)
{
    switch (below(11)) {
    case 0: form.title = text(); break;
    case 1: form.method = oneOf({"GET", "post", "BREW", "GRAPHQL", text(), text()}); break;
    case 2:
        form.url = oneOf({"", "http://h/?a=1&", form.url}) + text();
        form.parameters = parametersOf(form.url, form.parameters);
        break;
    case 3:
        form.parameters = rows(false);
        form.url = withParameters(u"http://h/"_s, form.parameters);
        break;
    case 4: form.headers.insert(below(form.headers.size() + 1), header()); break;
    case 5: form.headers = form.headers.mid(below(2), below(3)); break;
    case 6: form.settings = settings(); break;
    case 7:
        form.checks.insert(below(form.checks.size() + 1),
                           {static_cast<CheckLine::Kind>(below(3)), text(), below(4) > 0});
        break;
    case 8: form.checks = form.checks.mid(below(2), below(3)); break;
    default: form.body = body();
    }
}

QByteArray Hostile::file()
{
    static const QStringList lines =
        u"||||||###|###|### title|GET /a|GET /a|POST http://h/b HTTP/1.1|http://h/c|  ?a=1|  &b=2|A: "
        u"1|B:2|not a header|"
        "Content-Type: application/json|Content-Type: application/x-www-form-urlencoded|Authorization: Basic "
        "a b|"
        "Content-Type: multipart/form-data; boundary=b|# note|// note|# @name n|# @unknown|// @retry none|"
        "# @expect status == 200|# @off header C: 3|# @auth none|# @body json|# @off field 1 a = b|@v = 1|"
        "# @default retry none|# @default header D: 4|# @policy p = none|{|}|[1]|a=1|&c=3|--b|--b--|< ./f|<@ "
        "./g|"
        "< {% before %}|> {% after %}|> {%\nafter\n%}|{{\nblock\n}}|> handler.js|>> out|?? status == 200|HTTP/1.1 200 OK"_s
            .split(u'|');
    QStringList chosen;
    for (qsizetype count = 1 + below(24); count > 0; --count)
        chosen.append(oneOf(lines));
    const QString text = oneOf({"", "", u"\ufeff"_s}) + chosen.join(u'\n') + oneOf({"", "\n"});
    return text.toUtf8().replace("\n", oneOf({"\n", "\n", "\r\n", "\r"}).toUtf8());
}

} // namespace redial::test
