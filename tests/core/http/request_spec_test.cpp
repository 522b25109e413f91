#include "core/base/text.h"
#include "core/http/request_spec.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/support/suite.h"

namespace redial {
namespace {

RequestSpec specWithBody(const BodySpec &body, const QList<Field> &headers = {})
{
    return {.method = "POST", .url = "http://h/", .headers = headers, .body = body};
}

/// The Content-Type, a line break and the bytes.
QByteArray preparedContent(const RequestSpec &spec)
{
    const Request request = *prepareRequest(spec);
    QByteArray content = request.headers.value("Content-Type").value_or("none") + '\n';
    for (const RequestBody::Piece &piece : request.body.pieces) {
        const auto *file = std::get_if<FileSnapshot>(&piece);
        content += file ? test::bytesOfFile(file->path) : std::get<QByteArray>(piece);
    }
    return content;
}

QString problemInPart(RequestPart part, const RequestSpec &spec)
{
    const Result<Request, RequestProblem> request = prepareRequest(spec);
    return !request && request.error().part == part ? request.error().diagnostic.message : QString();
}

} // namespace

class RequestSpecTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsHeadersInOrderAndSkipsIdleRows()
    {
        const Request request = *prepareRequest(
            {.method = " Post ",
             .url = "http://h/",
             .headers = {{"X-A", " 1 "}, {}, {"bad name", "off", false}, {"X-A", "é"}, {"Empty", ""}}});
        QCOMPARE(request.method, "POST");
        QCOMPARE(request.headers, (Headers{{"X-A", "1"}, {"X-A", "é"}, {"Empty", ""}}));
    }

    void credentialsLeaveTheUrl()
    {
        const Request request = *prepareRequest({.url = u"http://u:pé:x@h/"_s});
        QCOMPARE(request.url, QUrl("http://h/"));
        QCOMPARE(request.headers.value("Authorization"), "Basic dTpww6k6eA==");
        QCOMPARE(prepareRequest({.url = "http://u:p%C3%A9%3Ax@h/"})->headers, request.headers);
        const Request typed =
            *prepareRequest({.url = "http://u:p@h/", .headers = {{"authorization", "Bearer t"}}});
        QCOMPARE(typed.headers.value("Authorization"), "Bearer t");
    }

    void eachKindOfBodyHasItsType()
    {
        const test::ScratchFolder folder;
        QCOMPARE(preparedContent(specWithBody({BodyKind::None, "left over"})), "none\n");
        QCOMPARE(preparedContent(specWithBody({BodyKind::Json, "{ not checked"})),
                 "application/json\n{ not checked");
        QCOMPARE(preparedContent(specWithBody({BodyKind::Text, "a"})), "text/plain; charset=utf-8\na");
        QCOMPARE(preparedContent(specWithBody(
                     {BodyKind::Form, {}, {{"a b", u"1+é&="_s}, {"off", "", false}, {}, {"c"}}})),
                 "application/x-www-form-urlencoded\na%20b=1%2B%C3%A9%26%3D&c=");
        QCOMPARE(preparedContent(specWithBody({.kind = BodyKind::File, .path = folder.add("a.json", "1")})),
                 "application/json\n1");
        QCOMPARE(preparedContent(specWithBody({BodyKind::Json, "1"}, {{"content-type", "x/y"}})), "x/y\n1");
    }

    void multipartIsEncodedExactly()
    {
        const test::ScratchFolder folder;
        const QList<Field> parts{
            {"a\"\r\n", "one\ntwo"}, {"off", "", false}, {"file", folder.add("dot.png", "PNG"), true, true}};
        QByteArray content = preparedContent(specWithBody({BodyKind::Multipart, {}, parts}));
        const QByteArray boundary = content.split('\n').first().split('=').last();
        QCOMPARE(content.replace(boundary, "B"),
                 "multipart/form-data; boundary=B\n"
                 "--B\r\nContent-Disposition: form-data; name=\"a%22%0D%0A\"\r\n\r\none\ntwo\r\n"
                 "--B\r\nContent-Disposition: form-data; name=\"file\"; filename=\"dot.png\"\r\n"
                 "Content-Type: image/png\r\n\r\nPNG\r\n"
                 "--B--\r\n");
        QVERIFY(preparedContent(specWithBody({BodyKind::Multipart}, {{"Content-Type", "multipart/mixed"}}))
                    .startsWith("multipart/mixed; boundary="));
    }

    void badHeadersAreNamedWithoutTheirValues()
    {
        const auto problem = [](const Field &header) {
            return problemInPart(RequestPart::Headers,
                                 specWithBody({BodyKind::Text, "abc"}, {{"Fine", "1"}, header}));
        };
        QCOMPARE(problem({"", "secret"}), "Header 2 has a value but no name; name it or turn it off");
        QCOMPARE(problem({"X A", "secret"}),
                 "Header 2 has \" \" in its name, after \"X\"; use letters, digits and hyphens");
        QCOMPARE(problem({"X-A", "secret\r\nX-B: 1"}),
                 "Header 2 (X-A) has a line break or control character at column 7 of its value; remove it");
        QVERIFY(problem({"transfer-encoding", "chunked"})
                    .startsWith("Header 2 (Transfer-Encoding) cannot be set"));
        QCOMPARE(problem({"Content-Length", "4"}),
                 "Content-Length does not match the body's 3 bytes; remove it, and Redial sets it");
        QCOMPARE(problem({"Content-Length", "3"}), "");
    }

    void otherProblemsNameTheirPart()
    {
        const test::ScratchFolder folder;
        const QString missing = folder.filePath("missing");
        QCOMPARE(problemInPart(RequestPart::Method, {.method = "GET /"}),
                 "The method \"GET /\" is not valid; use one word, such as GET");
        QCOMPARE(problemInPart(RequestPart::Url, {.url = "h"}),
                 "The URL needs to start with https:// or http://");
        QCOMPARE(problemInPart(RequestPart::Body, {"HEAD", "http://h/", {}, {BodyKind::Text, "a"}}),
                 "A HEAD request cannot have a body; remove the body");
        QCOMPARE(problemInPart(RequestPart::Body, specWithBody({BodyKind::File})), "Body: choose a file");
        QVERIFY(
            problemInPart(RequestPart::Body, specWithBody({.kind = BodyKind::File, .path = folder.path()}))
                .endsWith("is not a regular file"));
        QVERIFY(problemInPart(RequestPart::Body,
                              specWithBody({BodyKind::Multipart, {}, {{"a"}, {"b", missing, true, true}}}))
                    .startsWith(u"Part 2: cannot read "_s + missing));
        QVERIFY(problemInPart(RequestPart::Tls,
                              {.url = "https://h/", .authoritiesPath = folder.add("ca.pem", "text")})
                    .endsWith("holds no certificate in PEM form"));
    }
};

REDIAL_TEST(RequestSpecTest)

} // namespace redial

#include "request_spec_test.moc"
