#include "tests/core/httpfile/described.h"
#include "tests/core/httpfile/hostile.h"
#include "tests/support/suite.h"

namespace redial {

class EditingPropertyTest : public QObject
{
    Q_OBJECT

    static constexpr Seed Rounds = 1000;

    /// All that a request means, in the form and on the wire.
    using Meaning = std::pair<RequestForm, QString>;

    static QList<Meaning> meanings(const HttpFile &file)
    {
        QList<Meaning> all;
        for (qsizetype i = 0; i < file.requests.size(); ++i)
            all.append({formOf(file, i), file.requests[i].name + test::described(file.requests[i])});
        return all;
    }

    static bool sharesWhatIsTheFiles(const HttpFile &a, const HttpFile &b)
    {
        return a.defaults == b.defaults
               && std::ranges::equal(a.variables, b.variables, {}, &Lined<Field>::value,
                                     &Lined<Field>::value);
    }

    static QByteArray story(Seed seed, const HttpFile &before, const HttpFile &after)
    {
        return "seed " + QByteArray::number(seed) + '\n' + before.text + "\n-- became --\n" + after.text;
    }

    /// Empty if the change did all that it should, and no more.
    static QByteArray faultOf(const HttpFile &file, qsizetype index, RequestForm form,
                              const FileChange &change)
    {
        const HttpFile after = test::afterChange(file, change);
        if (after.requests.size() != file.requests.size())
            return "the number of requests changed";
        if (change.sideFile) {
            if (change.sideFile->content != form.body.text)
                return "the side file is not the body";
            form.body = {.kind = form.body.kind, .path = change.sideFile->path};
        }
        QList<Meaning> expected = meanings(file);
        QList<Meaning> found = meanings(after);
        if (found.takeAt(index).first != form)
            return "the form does not read back";
        expected.removeAt(index);
        if (found != expected)
            return "a neighbour changed";
        if (after.defaults != file.defaults)
            return "the defaults changed";
        if (!changeRequest(after, index, form, {}).edits.isEmpty())
            return "an unchanged form gave edits";
        const bool isWritten = form.body.path.isEmpty() && form.body != formOf(file, index).body;
        const QString sent = test::sentBody(after.requests[index]);
        if (isWritten && form.body.kind == BodyKind::Json && form.headers.isEmpty()
            && !form.body.text.contains('<') && sent.toUtf8() != form.body.text)
            return "other bytes would be sent";
        return {};
    }

private slots:
    void anyFormSurvivesAndHarmsNoNeighbour()
    {
        for (Seed seed = 0; seed < Rounds; ++seed) {
            test::Hostile hostile(seed);
            HttpFile file = HttpFile::parse(hostile.file());
            for (int step = 0; step < 6 && !file.requests.isEmpty(); ++step) {
                const qsizetype index = hostile.below(file.requests.size());
                RequestForm form = formOf(file, index);
                for (qsizetype count = 1 + hostile.below(3); count > 0; --count)
                    hostile.change(form);
                const FileChange change = changeRequest(file, index, form, "./side");
                const HttpFile after = test::afterChange(file, change);
                const QByteArray fault = faultOf(file, index, form, change);
                QVERIFY2(fault.isEmpty(), (fault + ", " + story(seed, file, after)).constData());
                for (const char *kept :
                     {"@unknown", "@name n", "note", "before %}", "after", "block", "handler.js", ">> out"}) {
                    const bool wasBody = formOf(file, index).body.text.contains(kept);
                    QVERIFY2(wasBody || after.text.count(kept) >= file.text.count(kept),
                             story(seed, file, after).constData());
                }
                file = after;
            }
        }
    }

    void aHeadersNewValueTouchesOnlyItsLine()
    {
        int changes = 0;
        for (Seed seed = 0; seed < Rounds; ++seed) {
            test::Hostile hostile(seed);
            const HttpFile file = HttpFile::parse(hostile.file());
            for (qsizetype index = 0; index < file.requests.size(); ++index) {
                RequestForm form = formOf(file, index);
                const auto header = std::ranges::find(form.headers, u"A"_s, &Field::name);
                if (header == form.headers.end())
                    continue;
                header->value = u'x' + hostile.text();
                const QList<TextEdit> edits = changeRequest(file, index, form, {}).edits;
                QVERIFY2(edits.size() == 1, story(seed, file, test::afterChange(file, {edits})).constData());
                QCOMPARE(file.text.sliced(edits[0].span.start, edits[0].span.size()), "A: 1");
                ++changes;
            }
        }
        QVERIFY(changes > 20);
    }

    void anyDefaultsSurvive()
    {
        for (Seed seed = 0; seed < Rounds; ++seed) {
            test::Hostile hostile(seed);
            const HttpFile file = HttpFile::parse(hostile.file());
            const Defaults defaults{hostile.settings(), hostile.rows(false), hostile.rows(false)};
            const HttpFile after = test::afterChange(file, changeDefaults(file, defaults));
            QVERIFY2(after.defaults == defaults && meanings(after) == meanings(file),
                     story(seed, file, after).constData());
            QVERIFY(changeDefaults(after, defaults).edits.isEmpty());
        }
    }

    void aMovedRequestMeansTheSame()
    {
        for (Seed seed = 0; seed < Rounds; ++seed) {
            test::Hostile hostile(seed);
            const HttpFile file = HttpFile::parse(hostile.file());
            if (file.requests.isEmpty())
                continue;
            const qsizetype from = hostile.below(file.requests.size());
            const qsizetype to = hostile.below(file.requests.size());
            const HttpFile without = test::afterChange(file, removeRequest(file, from));
            const HttpFile after =
                test::afterChange(without, insertRequest(without, to, requestText(file, from)));
            QList<Meaning> expected = meanings(file);
            expected.move(from, to);
            QVERIFY2(meanings(after) == expected && sharesWhatIsTheFiles(file, after),
                     story(seed, file, after).constData());
        }
    }

    void anyBytesAreRead()
    {
        for (Seed seed = 0; seed < Rounds; ++seed) {
            test::Hostile hostile(seed);
            QByteArray text = hostile.file();
            for (qsizetype count = hostile.below(12); count > 0; --count) {
                const QByteArray noise = hostile.below(3) == 0
                                             ? QByteArray(1, static_cast<char>(hostile.below(256)))
                                             : hostile.text().toUtf8();
                text.replace(hostile.below(text.size() + 1), 0, noise);
            }
            const HttpFile file = HttpFile::parse(text);
            qsizetype end = 0;
            for (qsizetype index = 0; index < file.requests.size(); ++index) {
                const Span span = file.requests[index].span;
                QVERIFY(end <= span.start && span.start < span.end && span.end <= text.size());
                QCOMPARE(file.requestAt(span.end - 1), index);
                QVERIFY2(changeRequest(file, index, formOf(file, index), {}).edits.isEmpty(),
                         story(seed, file, file).constData());
                end = span.end;
            }
        }
    }
};

REDIAL_TEST(EditingPropertyTest)

} // namespace redial

#include "editing_property_test.moc"
