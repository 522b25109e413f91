#include "tests/core/importers/imported.h"
#include "tests/support/suite.h"

namespace redial {

class OpenApiImportTest : public QObject
{
    Q_OBJECT

    static QByteArray posting(const QByteArray &type, const QByteArray &schema)
    {
        return "openapi: 3.0.0\nservers: [{url: 'HOST'}]\npaths: {/a: {post: {requestBody: {content: {" + type
               + ": {schema: {$ref: '#/Pet'}}}}}}}\nPet: " + schema + '\n';
    }

private slots:
    void anOperationIsReadyToSend()
    {
        test::Imported imported(
            "openapi: 3.1.0\n"
            "info: {title: Pets}\n"
            "servers:\n"
            "  - {url: 'HOST/{v}', description: Local, variables: {v: {default: v1}}}\n"
            "security: [{key: []}]\n"
            "x-common: &common\n"
            "  tags: [pets]\n"
            "  summary: Shared\n"
            "paths:\n"
            "  /pets/{id}:\n"
            "    parameters: [{name: id, in: path, required: true, example: a/b}]\n"
            "    put:\n"
            "      summary: Own\n"
            "      <<: *common\n"
            "      parameters:\n"
            "        - {name: t, in: query, required: true, schema: {type: array, example: [1, "
            "2]}}\n"
            "        - {name: o, in: query, schema: {type: integer}}\n"
            "        - $ref: 'https://other.example/p.yaml'\n"
            "      requestBody:\n"
            "        content:\n"
            "          application/xml: {}\n"
            "          application/json: {schema: {$ref: '#/components/schemas/Pet'}}\n"
            "  /open:\n"
            "    get: {security: []}\n"
            "components:\n"
            "  securitySchemes:\n"
            "    key: {type: apiKey, in: header, name: X-Key}\n"
            "  schemas:\n"
            "    Pet:\n"
            "      allOf:\n"
            "        - properties:\n"
            "            id: {type: integer, readOnly: true}\n"
            "            big: {example: 9007199254740993}\n"
            "        - properties:\n"
            "            name: {type: [string, 'null'], example: '{{$guid}}'}\n"
            "            friends: {type: array, items: {$ref: '#/components/schemas/Pet'}}\n");
        QCOMPARE(imported.summary.files, QStringList({"pets-2.http", "pets.http"}));
        QCOMPARE(imported.summary.environments, QStringList{"local"});
        VERIFY_HAS(imported.notes(), "PUT /pets/{id}: https://other.example/p.yaml is in another document");
        imported.give("key", "k1");
        const qsizetype put = imported.items[0].request().method == "PUT" ? 0 : 1;
        QCOMPARE(imported.items[put].request().title, "Own");
        ReceivedRequest request = imported.received(put);
        QCOMPARE(request.target, "/v1/pets/a%2Fb?t=1&t=2");
        QCOMPARE(request.headers.value("X-Key"), "k1");
        QCOMPARE(request.body.simplified().replace(' ', ""),
                 test::jsonOf("{`big`:9007199254740993,`name`:`{{$guid}}`,`friends`:[]}"));
        request = imported.received(1 - put);
        QVERIFY(request.target == "/v1/open" && !request.headers.contains("X-Key"));
    }

    void readsSwagger()
    {
        const test::Imported imported(test::jsonOf(
            "{`swagger`: `2.0`, `host`: `h.example`, `basePath`: `/v2`, `paths`: {`/f`: {`post`: "
            "{`security`: [{`b`: []}],\n"
            "`parameters`: [{`name`: `a`, `in`: `formData`, `type`: `string`, `required`: true, "
            "`default`: `x`}]}}},\n"
            "`securityDefinitions`: {`b`: {`type`: `basic`}}}"));
        VERIFY_HAS(imported.text(), "POST {{baseUrl}}/f\nContent-Type: "
                                    "application/x-www-form-urlencoded\nAuthorization: Basic {{b_user}}");
        VERIFY_HAS(imported.text(), "\n\na=x\n");
        QVERIFY(imported.tree.bytesOf("api/http-client.env.json").contains("https://h.example/v2"));
    }

    void makesAnXmlBody()
    {
        test::Imported imported(posting(
            "application/xml", "{xml: {name: pet}, properties: {name: {example: 'a<b'}, "
                               "tag: {example: [x, y]}, owner: {properties: {id: {type: integer}}}}}"));
        const ReceivedRequest request = imported.received();
        QCOMPARE(request.headers.value("Content-Type"), "application/xml");
        QCOMPARE(request.body, "<pet>\n  <name>a&lt;b</name>\n  <tag>x</tag>\n  <tag>y</tag>\n"
                               "  <owner>\n    <id>1</id>\n  </owner>\n</pet>");
    }

    void makesAMultipartBody()
    {
        test::Imported imported(posting("multipart/form-data", "{properties: {tag: {example: [x, y]}, "
                                                               "photo: {type: string, format: binary}}}"));
        const ReceivedRequest request = imported.received();
        QVERIFY(
            request.headers.value("Content-Type").value_or("").startsWith("multipart/form-data; boundary="));
        QVERIFY(request.body.contains("name=\"tag\"\r\n\r\nx\r\n")
                && request.body.contains("name=\"tag\"\r\n\r\ny\r\n"));
        QVERIFY(!request.body.contains("photo"));
        VERIFY_HAS(imported.notes(), "POST /a: the part photo is off until you choose its file");
    }

    void aMappingOverridesWhatItMerges()
    {
        const test::Imported imported(
            "openapi: 3.0.0\n"
            "x-item: &item {post: {summary: Shared}}\n"
            "x-fields: &fields {n: {example: shared}, m: {example: 1.50}}\n"
            "paths: {/a: {<<: *item, post: {requestBody: {content: {application/json: {schema: "
            "{properties: {<<: *fields, n: {example: own}}}}}}}}}\n");
        QCOMPARE(imported.items.size(), 1);
        VERIFY_HAS(imported.text(), "\"m\": 1.50,\n  \"n\": \"own\"");
    }

    void aServersPasswordIsPrivate()
    {
        const test::Imported imported(
            "openapi: 3.0.0\nservers: [{url: 'https://ann:canary@h.example'}]\n"
            "paths: {/a: {get: {servers: [{url: 'https://bo:canary2@i.example'}]}}}\n");
        VERIFY_HAS(imported.privateFile(), "canary@");
        VERIFY_HAS(imported.privateFile(), "canary2");
        QVERIFY(!imported.text().contains("canary"));
        QVERIFY(!imported.tree.bytesOf("api/http-client.env.json").contains("canary"));
    }

    void schemasThatMultiplyGiveASmallBody()
    {
        QByteArray text = "openapi: 3.0.0\npaths: {/a: {post: {requestBody: {content: {application/json: "
                          "{schema: {$ref: '#/s0'}}}}}}}\n";
        for (int level = 0; level < 60; ++level)
            text +=
                QString(
                    "s%1: {required: [a, b, c], properties: {a: &r%1 {$ref: '#/s%2'}, b: *r%1, c: *r%1}}\n")
                    .arg(level)
                    .arg(level + 1)
                    .toUtf8();
        const test::Imported imported(text);
        QCOMPARE(imported.items.size(), 1);
        QVERIFY(imported.text().size() < 100'000);
    }

    void refusesRunawayYaml()
    {
        QByteArray bomb = "openapi: 3.0.0\na0: &a0 [x, x]\n";
        for (int level = 0; level < 60; ++level)
            bomb += QString("a%2: &a%2 [*a%1, *a%1]\n").arg(level).arg(level + 1).toUtf8();
        VERIFY_HAS(test::Imported(bomb).error, "its aliases multiply");
        VERIFY_HAS(test::Imported("openapi: " + QByteArray(100'000, '[')).error, "nested more than 200 deep");
        VERIFY_HAS(test::Imported("openapi: &a [*a]").error, "no whole anchor");
        VERIFY_HAS(test::Imported("openapi: 3\na: [\n").error, "line 3: it is not valid YAML");
    }
};

REDIAL_TEST(OpenApiImportTest)

} // namespace redial

#include "openapi_import_test.moc"
