#include "core/reports/batch_report.h"
#include "core/reports/markup.h"
#include "core/retry/explain.h"

namespace redial {
namespace {

QString junitTime(Duration time)
{
    return QString::number(toSeconds(time), 'f', 3);
}

/// A cancelled request counts as an error, so that an interrupted run does not read as a pass.
Markup::Attributes suiteAttributes(const QString &name, const Tally &tally, Duration time)
{
    return {{"name", name},
            {"tests", QString::number(tally.total())},
            {"failures", QString::number(tally.failed)},
            {"errors", QString::number(tally.notSent + tally.cancelled)},
            {"time", junitTime(time)}};
}

QString attemptLog(const RunRecord &record)
{
    QStringList lines;
    qint64 previous = 0;
    for (const Attempt *attempt : listedAttempts(record)) {
        if (const qint64 unlisted = attempt->number - std::exchange(previous, attempt->number) - 1)
            lines.append(u"(%1 not listed)"_s.arg(counted(unlisted, u"attempt")));
        lines.append(attemptLine(*attempt, record, describeOutcome(attempt->outcome)));
    }
    return lines.join(u'\n');
}

void writeEnding(Markup &xml, const RequestReport &request)
{
    const auto write = [&](const char *element, const QString &type) {
        xml.leaf(element, (QStringList{request.verdict} + request.causes).join(u'\n'),
                 {{"message", request.brief()}, {"type", type}});
    };
    switch (request.state) {
    case BatchResult::State::Failed:
        write("failure", nameOf(StopNames, request.record->stop().value_or(StopReason::Cancelled)));
        break;
    case BatchResult::State::NotSent: write("error", "not-sent"); break;
    case BatchResult::State::Cancelled: write("error", "cancelled"); break;
    case BatchResult::State::Skipped: xml.single("skipped", {{"message", request.brief()}}); break;
    default: break;
    }
}

void writeTestCase(Markup &xml, const RequestReport &request)
{
    const Markup::Element element = xml.open("testcase", {{"name", request.name},
                                                          {"classname", request.file},
                                                          {"file", request.file},
                                                          {"line", QString::number(request.line)},
                                                          {"time", junitTime(request.duration())}});
    writeEnding(xml, request);
    if (request.record)
        xml.leaf("system-out", attemptLog(*request.record) + u'\n' + request.verdict);
    if (!request.warnings.isEmpty())
        xml.leaf("system-err", request.warnings.join(u'\n'));
}

void writeTestSuite(Markup &xml, const BatchReport &report, const BatchReport::FileRange &range)
{
    const QDateTime started = report.heading().started.addMSecs(qRound64(toMilliseconds(range.start)));
    Markup::Attributes attributes = suiteAttributes(range.file, range.tally, range.duration);
    attributes.append({"skipped", QString::number(range.tally.skipped)});
    attributes.append({"timestamp", started.toUTC().toString(Qt::ISODate)});
    const Markup::Element element = xml.open("testsuite", attributes);
    xml.endLine();
    for (qsizetype place = range.first; place < range.end; ++place) {
        writeTestCase(xml, report.request(place));
        xml.endLine();
    }
}

} // namespace

bool writeBatchJUnit(QIODevice &output, const BatchReport &report)
{
    Markup xml(output, Markup::Kind::Xml);
    {
        const Markup::Element root = xml.open(
            "testsuites", suiteAttributes(report.heading().title, report.tally(), report.duration()));
        xml.endLine();
        for (const BatchReport::FileRange &range : report.files()) {
            writeTestSuite(xml, report, range);
            xml.endLine();
        }
    }
    return xml.finish();
}

} // namespace redial
