#include "core/base/random.h"
#include "core/base/secrets.h"
#include "core/base/text.h"
#include "tests/support/suite.h"

#include <QUrl>

namespace redial {
namespace {

Secrets secretsOfValues(const QStringList &values)
{
    Secrets secrets;
    for (const QString &value : values)
        secrets.add(value);
    return secrets;
}

/// With the mask as one asterisk.
QString starredText(const QStringList &values, const QString &text)
{
    return secretsOfValues(values).masked(text).replace(Secrets::Mask.toString(), u"*"_s);
}

/// Each byte is written in one of the ways that a text could hold it.
QByteArray escapedAtRandom(const QByteArray &bytes, Random &random)
{
    QByteArray text;
    for (const char byte : bytes) {
        const QByteArray hex = QByteArray(1, byte).toHex();
        const QByteArrayList ways{"%" + hex,     "%" + hex.toUpper(),
                                  "\\u00" + hex, "&#x" + hex + ";",
                                  "%25" + hex,   QByteArray(1, byte).toPercentEncoding()};
        text += ways[static_cast<qsizetype>(random.bits() % ways.size())];
    }
    return text;
}

} // namespace

class SecretsTest : public QObject
{
    Q_OBJECT

private slots:
    void masksEachForm_data()
    {
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("written");
        const QString odd = u"p@ss w/\"ö\"&<\U0001F511>"_s;
        QTest::newRow("plain") << odd << odd;
        QTest::newRow("percent") << odd << QString::fromLatin1(QUrl::toPercentEncoding(odd));
        QTest::newRow("lower hex") << odd << QString::fromLatin1(QUrl::toPercentEncoding(odd)).toLower();
        QTest::newRow("form") << odd << "p%40ss+w%2F%22%C3%B6%22%26%3C%F0%9F%94%91%3E";
        QTest::newRow("partly") << odd << "p@ss%20w/%22%C3%B6%22&%3C%F0%9F%94%91%3E";
        QTest::newRow("json") << odd << "p@ss w\\/\\\"\\u00F6\\\"\\u0026\\u003c\\ud83d\\udd11>";
        QTest::newRow("html") << odd << "p@ss w&#x2F;&quot;&#246;&#34;&amp;&lt;&#x1F511;&gt;";
        QTest::newRow("json in json") << "a\"b\\c/def"
                                      << "a\\\\\\\"b\\\\\\\\c\\\\/def";
        QTest::newRow("percent twice") << "a/b=c+def"
                                       << "a%252Fb%253Dc%252Bdef";
        QTest::newRow("its own escape, normalised") << "a%7eb%2fcd"
                                                    << "a~b%2Fcd";
        QTest::newRow("its own escape, in json") << "a%41\"bcdef"
                                                 << "a%41\\\"bcdef";
        QTest::newRow("ends in a backslash") << "pa\"ssword\\"
                                             << "pa\\\"ssword\\\\";
        QTest::newRow("trimmed") << " canary-77\n"
                                 << "canary-77";
        QTest::newRow("in a host") << "Tenant-AB12"
                                   << "tenant-ab12";
        QTest::newRow("read as latin-1") << u"passwört"_s << "passw\\u00c3\\u00b6rt";
        QTest::newRow("control pictures") << "one\r\ntwo" << excerpt(u"one\r\ntwo");
        QTest::newRow("less its fragment") << "hunter2#x"
                                           << "hunter2";
        QTest::newRow("a url's password") << "postgres://ann:s3cret@db/x"
                                          << "s3cret";
        QTest::newRow("a url's path") << "https://example.com/hooks/T0/B1/XyZ123"
                                      << "/hooks/T0/B1/XyZ123";
        QTest::newRow("one line") << "BEGIN\nMIIEvQIBADANBgkqhkiG\nEND"
                                  << "MIIEvQIBADANBgkqhkiG";
    }

    void masksEachForm()
    {
        QFETCH(QString, value);
        QFETCH(QString, written);
        QCOMPARE(starredText({value}, u"%5B\"%1\"&amp;"_s.replace(u"%1"_s, written)), "%5B\"*\"&amp;");
    }

    void masksUtf16()
    {
        const QString text = "a canary-77 b";
        const QByteArray wide(reinterpret_cast<const char *>(text.utf16()), text.size() * 2);
        QVERIFY(!secretsOfValues({"canary-77"}).masked(wide).contains(QByteArray("a\0n\0a", 5)));
    }

    void base64KeepsNoBitOfTheSecret()
    {
        for (const QByteArray before : {"", "a", "an", "ann:"}) {
            for (const QByteArray after : {"", "x", "xy", "xyz and more"}) {
                for (const auto alphabet : {QByteArray::Base64Encoding, QByteArray::Base64UrlEncoding}) {
                    const auto masked = [&](const QByteArray &value) {
                        return secretsOfValues({QString::fromLatin1(value)})
                            .masked((before + value + after).toBase64(alphabet).toPercentEncoding());
                    };
                    QCOMPARE(masked("?>?>?>~secret"), masked("another-value"));
                }
            }
        }
        QCOMPARE(starredText({"open sesame"}, "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=="), "Basic QWxhZGRpbj*");
    }

    void masksTheStartOfASecretThatWasCut()
    {
        const QString value = "tok/en-0123456789";
        for (const QString &written : {value, u"tok\\u002Fen-012%33456789"_s}) {
            for (qsizetype kept = written.indexOf(u"en-"); kept < written.size(); ++kept) {
                QCOMPARE(starredText({value}, excerpt(u"is "_s + written, 3 + kept)), u"is *…"_s);
                QCOMPARE(
                    secretsOfValues({value}).masked(written.toUtf8().first(kept), Secrets::Ending::CutShort),
                    Secrets::Mask.toUtf8());
            }
        }
        QCOMPARE(starredText({value}, "tok/en- is no cut"), "tok/en- is no cut");
    }

    void overlappingSecretsLeaveNoPiece()
    {
        QCOMPARE(starredText({"abcdef12", "ef123456", "cdef12"}, "<abcdef123456>"), "<*>");
        QCOMPARE(starredText({"abababab"}, "xabababababx"), "x*x");
        QCOMPARE(starredText({"inside", "it-is-inside-this"}, "it-is-inside-that it-is-inside-this"),
                 "it-is-*-that *");
    }

    void shortValuesDoNotShredText()
    {
        QVERIFY(secretsOfValues({"", " ", "1", "x", "true", "False", "null"}).isEmpty());
        QCOMPARE(starredText({"dev"}, "dev device /dev/ %3Ddev kdev"), "* device /*/ %3D* kdev");
        QCOMPARE(starredText({"127", "12"}, "127.0.0.1 1270 3.12 [12,127]."), "127.0.0.1 1270 3.12 [*,*].");
        QCOMPARE(starredText({"s3cret"}, "xs3cretx"), "x*x");
    }

    void aCopyGoesItsOwnWay()
    {
        const Secrets first = secretsOfValues({"first-value"});
        Secrets both = first;
        both.add(secretsOfValues({"second-value"}));
        QCOMPARE(both.masked(u"first-value,second-value"_s), u"••••,••••"_s);
        QCOMPARE(first.masked(u"first-value,second-value"_s), u"••••,second-value"_s);
    }

    void eachSetMasksItsOwnValuesWhateverCameBefore()
    {
        Random random(5);
        QStringList values;
        for (int i = 0; i < 20; ++i)
            values.append(u"value-%1-of-many"_s.arg(i));
        QStringList chosen = values.first(10);
        for (int round = 0; round < 300; ++round) {
            const QString &toggled = values.at(static_cast<qsizetype>(random.bits() % values.size()));
            if (!chosen.removeOne(toggled))
                chosen.append(toggled);
            QString expected = values.join(u' ');
            for (const QString &value : std::as_const(chosen))
                expected.replace(value, u"*"_s);
            QCOMPARE(starredText(chosen, values.join(u' ')), expected);
        }
    }

    void piecesGiveTheSameAsTheWhole()
    {
        const QByteArray value = "k3y/with+odd=\"bytes\"";
        const Secrets secrets = secretsOfValues({QString::fromLatin1(value), "pin"});
        Random random(7);
        QByteArray text;
        QByteArray expected;
        for (int i = 0; i < 1500; ++i) {
            const QByteArray filler =
                " spin " + QByteArray(static_cast<qsizetype>(random.bits() % 30), 'k') + "\\n ";
            text += filler + escapedAtRandom(i % 3 == 0 ? "pin" : value, random);
            expected += filler + Secrets::Mask.toUtf8();
        }
        QCOMPARE(secrets.masked(text), expected);
        for (const qsizetype size : {1, 97, 5000, 20'011}) {
            SecretFilter filter(secrets);
            QByteArray result;
            for (qsizetype at = 0; at < text.size(); at += size)
                result += filter.feed(text.mid(at, size));
            QCOMPARE(result + filter.finish(), expected);
        }
    }

    void aLongRunOfMatchesIsOneMask()
    {
        SecretFilter filter(secretsOfValues({QString(100, u'a')}));
        QByteArray result;
        for (int i = 0; i < 10; ++i)
            result += filter.feed(QByteArray(50'000, 'a'));
        QCOMPARE(result + filter.finish(), Secrets::Mask.toUtf8());
    }
};

REDIAL_TEST(SecretsTest)

} // namespace redial

#include "secrets_test.moc"
