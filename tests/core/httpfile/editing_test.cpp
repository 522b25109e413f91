#include "tests/core/httpfile/described.h"
#include "tests/support/suite.h"

namespace redial {

class EditingTest : public QObject
{
    Q_OBJECT

    /// The text after a change to its first request, if the form reads back.
    static QByteArray edited(const QByteArray &text, const std::function<void(RequestForm &)> &change)
    {
        const HttpFile file = HttpFile::parse(text);
        RequestForm form = formOf(file, 0);
        change(form);
        const HttpFile after = test::afterChange(file, changeRequest(file, 0, form, "side.txt"));
        return formOf(after, 0) == form ? after.text : "does not read back: " + after.text;
    }

    static QByteArray withBody(const QByteArray &text, const BodySpec &body)
    {
        return edited(text, [&body](RequestForm &form) { form.body = body; });
    }

    static QByteArray withAuth(const QByteArray &text, const QString &auth)
    {
        return edited(text, [&auth](RequestForm &form) { form.settings.auth = *parseAuth(auth); });
    }

private slots:
    void writesOrdinaryRequestsPlainly()
    {
        const RequestForm wanted{
            "Make it",
            "POST",
            "/b?c=1",
            {{"d", "x y", false}, {"c", "1"}},
            {{"A", "1"}, {"B", "2", false}},
            {BodyKind::Json, "{}\n"},
            {.retry = "none", .auth = *parseAuth("bearer token={{t}}"), .followRedirects = false},
            {{.text = "status == 201"}}};
        QCOMPARE(edited("GET /a", [&wanted](RequestForm &form) { form = wanted; }),
                 "### Make it\n# @retry none\n# @no-redirect\n# @expect status == 201\n# @off query-row 1 d "
                 "= x y\n"
                 "# @body json end=\"\\n\"\nPOST /b?c=1\nA: 1\n# @off header B: 2\nContent-Type: "
                 "application/json\n"
                 "Authorization: Bearer {{t}}\n\n{}");
    }

    void keepsTheFilesWays()
    {
        QCOMPARE(
            edited("\xEF\xBB\xBF// why\r\nget /a  HTTP/1.1\r\nA:1\r\n// note\r\nB:2\r\n\r\n> {% x %}\r\n",
                   [](RequestForm &form) {
                       form.url = "/b";
                       form.headers[1].value = "3";
                       form.settings.retry = "none";
                   }),
            "\xEF\xBB\xBF// why\r\n// @retry none\r\nget /b  HTTP/1.1\r\nA:1\r\n// note\r\nB: 3\r\n\r\n> {% "
            "x %}\r\n");
        QCOMPARE(edited("GET /a\n  ?b=1\n  &c=2\n",
                        [](RequestForm &form) {
                            form.url = "/a?b=1&c=3";
                            form.parameters[1].value = "3";
                        }),
                 "GET /a\n  ?b=1\n  &c=3\n");
        QCOMPARE(withBody("PUT /\nContent-Type: a/json\n\n// a\n[1,\n// 2,\n3]\n# b\n",
                          {BodyKind::Json, "[1,\n4]"}),
                 "PUT /\nContent-Type: a/json\n\n// a\n[1,\n// 2,\n4]\n# b\n");
        const QByteArray form = "PUT /\nContent-Type: application/x-www-form-urlencoded\n\na=x+y\n&b=";
        QCOMPARE(withBody(form + "1\n", {BodyKind::Form, {}, {{"a", "x y"}, {"b", "{{c}} &"}}}),
                 form + "{{c}}%20%26\n");
    }

    void theKindOfBodySetsItsTypeUnlessTheUserDid()
    {
        const QByteArray json = "PUT /\nContent-Type: application/json\n\n1\n";
        QVERIFY(formOf(HttpFile::parse(json), 0).headers.isEmpty());
        QCOMPARE(withBody(json, {BodyKind::Text, "1"}),
                 "PUT /\nContent-Type: text/plain; charset=utf-8\n\n1\n");
        QCOMPARE(withBody(json, {.kind = BodyKind::File, .path = "a.png"}),
                 "PUT /\nContent-Type: image/png\n\n< a.png\n");
        QCOMPARE(withBody(json, {}), "PUT /\n");
        QCOMPARE(withBody(json, {BodyKind::Json}), "# @body json\nPUT /\nContent-Type: application/json\n");
        QCOMPARE(withBody("PUT /\nContent-Type: a/b\n\n1\n", {BodyKind::Json, "1"}),
                 "# @body json\nPUT /\nContent-Type: a/b\n\n1\n");
        QCOMPARE(
            edited(json, [](RequestForm &form) { form.headers = {{"Content-Type", "application/json"}}; }),
            "# @as-typed Content-Type\n" + json);
    }

    void multipartRowsAreParts()
    {
        const QByteArray head = "PUT /\nContent-Type: multipart/form-data; boundary=b\n\n";
        const QByteArray parts = "--b\nContent-Disposition: form-data; name=\"a\"\n\n1\n--b\n"
                                 "Content-Disposition: form-data; name=\"f\"; filename=\"p.png\"\n"
                                 "Content-Type: image/png\n\n< x/p.png\n--b--\n";
        BodySpec body{BodyKind::Multipart, {}, {{"a", "1"}, {"f", "x/p.png", true, true}}};
        QCOMPARE(withBody(head + "--b--\n", body), head + parts);

        body.fields = {{"a", "< secret\n###"}, {"off", "1", false}};
        const HttpFile odd = HttpFile::parse(withBody(head + parts, body));
        QCOMPARE(test::sentBody(odd.requests.at(0)),
                 "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n< secret\r\n###\r\n--b--\r\n");
    }

    void partsThatRowsCannotHoldAreText()
    {
        const QByteArray head = "PUT /\nContent-Type: multipart/form-data; boundary=b\n\n";
        QCOMPARE(formOf(HttpFile::parse(head + "--b\nX: 1\n\n< f\n--b--"), 0).body.kind, BodyKind::Text);
        QCOMPARE(withBody(head + "--b\nX: 1\n\n< f\n--b--", {BodyKind::Text, "--b\nX: 1\n\n< g\n--b--"}),
                 head + "--b\nX: 1\n\n< g\n--b--");
    }

    void aBodyThatTheFormatCannotHoldGoesBeside()
    {
        for (const char *text :
             {"a\n### b", "# a", "a\n< b", "> a", "?? a", "@a = 1", "a\r\nb", "\xFF", "GET /a"}) {
            const HttpFile file = HttpFile::parse("PUT /\n");
            RequestForm form = formOf(file, 0);
            form.body = {BodyKind::Text, text};
            const FileChange change = changeRequest(file, 0, form, "./a.txt");
            QCOMPARE(change.sideFile.value_or(FileChange::SideFile()).content, text);
            const HttpFile after = test::afterChange(file, change);
            QCOMPARE(test::sentBody(after.requests.at(0)), "[./a.txt]");
            QCOMPARE(formOf(after, 0).body, BodySpec({.kind = BodyKind::Text, .path = "./a.txt"}));
            QVERIFY(changeRequest(after, 0, form, "./b.txt").edits.isEmpty());

            form.body.text += " {{c}}";
            const HttpFile again = test::afterChange(after, changeRequest(after, 0, form, "./b.txt"));
            QCOMPARE(test::sentBody(again.requests.at(0)),
                     form.body.text.isValidUtf8() ? u"[@./a.txt]"_s : u"[./a.txt]"_s);
        }
    }

    void authIsAHeaderWhereOthersReadOne()
    {
        QCOMPARE(withAuth("GET /\n", "basic user=ann password={{p}}"),
                 "GET /\nAuthorization: Basic ann {{p}}\n");
        QCOMPARE(withAuth("GET /\nAuthorization: bearer a\nB: 1\n", "digest user=a password=b"),
                 "GET /\nAuthorization: Digest a b\nB: 1\n");
        QCOMPARE(withAuth("GET /\nAuthorization: Bearer a\n", "basic user=\"a b\""),
                 "# @auth basic user=\"a b\"\nGET /\n");
        QCOMPARE(withAuth("GET /\n", "none"), "# @auth none\nGET /\n");
        QCOMPARE(edited("GET /\n", [](RequestForm &form) { form.headers = {{"Authorization", "Bearer a"}}; }),
                 "# @as-typed Authorization\nGET /\nAuthorization: Bearer a\n");
    }

    void aSeparatorIsAddedOnlyWhenNeeded()
    {
        QCOMPARE(edited("GET /a\n\nGET /b\n", [](RequestForm &form) { form.url = "/c"; }),
                 "GET /c\n\nGET /b\n");
        QCOMPARE(withBody("PUT /a\n\nGET /b\n", {BodyKind::Json, "1"}),
                 "PUT /a\nContent-Type: application/json\n\n1\n\n###\nGET /b\n");
    }

    void changesDefaults()
    {
        const HttpFile file = HttpFile::parse("GET /\n");
        Defaults defaults{{.retry = "slow"}, {{"A", "1"}}, {{"slow", "fixed"}}};
        const HttpFile first = test::afterChange(file, changeDefaults(file, defaults));
        QCOMPARE(first.text,
                 "# @policy slow = fixed\n# @default header A: 1\n# @default retry slow\n\nGET /\n");
        defaults.headers[0].enabled = false;
        defaults.settings = {};
        QCOMPARE(changeDefaults(first, defaults).appliedTo(first.text),
                 "# @policy slow = fixed\n# @default off header A: 1\n\nGET /\n");
    }

    void movesRequests()
    {
        const HttpFile file =
            HttpFile::parse("# a\nPUT /a\n\nx\n### B\n@v = 1\nGET /b\n\n> {% y %}\n\n###\nGET /c");
        QCOMPARE(requestText(file, 0), "###\n# a\nPUT /a\n\nx\n");
        QCOMPARE(requestText(file, 1), "### B\nGET /b\n\n> {% y %}\n");
        QCOMPARE(removeRequest(file, 1).appliedTo(file.text), "# a\nPUT /a\n\nx\n###\n@v = 1\n\n###\nGET /c");
        QCOMPARE(insertRequest(file, 3, "GET /d\r\n").appliedTo(file.text), file.text + "\n\n###\nGET /d\n");
        QCOMPARE(insertRequest(file, 0, "GET /d").appliedTo(file.text), "###\nGET /d\n\n###\n" + file.text);
    }
};

REDIAL_TEST(EditingTest)

} // namespace redial

#include "editing_test.moc"
