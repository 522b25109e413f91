#include "core/reports/batch_report.h"
#include "core/reports/html_style.h"
#include "core/reports/markup.h"
#include "core/reports/svg_timeline.h"
#include "core/retry/explain.h"
#include "core/retry/policy_text.h"
#include "core/run/hop_summary.h"
#include "core/run/report.h"
#include "core/run/summary.h"

namespace redial {
namespace {

Markup::Attributes ofClass(const QString &name)
{
    return {{"class", name}};
}

QString signOf(BatchResult::State state)
{
    if (state == BatchResult::State::Succeeded)
        return u"✓"_s;
    return isFailure(state) ? u"✕"_s : u"–"_s;
}

QString headline(const Tally &tally)
{
    if (tally.cancelled > 0)
        return "Cancelled";
    return tally.hasFailures() ? u"Failed"_s : u"Passed"_s;
}

class HtmlPage
{
public:
    HtmlPage(Markup &html, const BatchReport &report) : m_html(html), m_report(report) {}

    void write()
    {
        const Markup::Element root = m_html.open("html", {{"lang", "en"}});
        writeHead();
        const Markup::Element body = m_html.open("body");
        writeHeader();
        writeFigures();
        writeFailures();
        m_html.leaf("h2", "Timeline");
        {
            const Markup::Element card = m_html.open("div", ofClass("card padded"));
            writeBatchTimeline(m_html, m_report);
        }
        for (const BatchReport::FileRange &range : m_report.files())
            writeFileSection(range);
        m_html.leaf("footer",
                    u"Made by Redial " REDIAL_VERSION ". Secrets are shown as %1."_s.arg(Secrets::Mask),
                    ofClass("idle"));
    }

private:
    void writeHead()
    {
        const Markup::Element head = m_html.open("head");
        m_html.single("meta", {{"charset", "utf-8"}});
        m_html.single("meta", {{"http-equiv", "Content-Security-Policy"},
                               {"content", "default-src 'none'; style-src 'unsafe-inline'"}});
        m_html.single("meta", {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}});
        m_html.leaf("title", u"%1: %2"_s.arg(headline(m_report.tally()), m_report.heading().title));
        m_html.leaf("style", ReportStyle.toString());
    }

    void writeHeader()
    {
        const BatchReport::Heading &heading = m_report.heading();
        const Tally &tally = m_report.tally();
        const Markup::Element header = m_html.open("header");
        {
            const Markup::Element title = m_html.open("h1");
            const QString calm = tally.cancelled > 0 ? u"idle"_s : u"good"_s;
            m_html.leaf("span", headline(tally), ofClass(tally.hasFailures() ? u"bad"_s : calm));
            m_html.text(u" · "_s + heading.title);
        }
        QStringList facts{tally.describe(), heading.started.toUTC().toString(u"yyyy-MM-dd HH:mm:ss 'UTC'")};
        if (!heading.environment.isEmpty())
            facts.append(u"environment "_s + heading.environment);
        m_html.leaf("p", facts.join(u" · "), ofClass("idle"));
    }

    void writeFigures()
    {
        const Tally &tally = m_report.tally();
        const Markup::Element list = m_html.open("dl", ofClass("figures"));
        const auto write = [this](const QString &name, const QString &value, const QString &tone) {
            const Markup::Element card = m_html.open("div", ofClass("card padded"));
            m_html.leaf("dt", name);
            m_html.leaf("dd", value, ofClass(value == u"0" ? u"idle"_s : tone));
        };
        write("Requests", groupedNumber(tally.total()), {});
        write("Succeeded", groupedNumber(tally.succeeded), "good");
        write("After retries", groupedNumber(tally.recovered), "warn");
        write("Failed or not sent", groupedNumber(tally.failed + tally.notSent), "bad");
        write("Attempts", groupedNumber(tally.attempts), {});
        write("Time", describeDuration(m_report.duration()), {});
    }

    void writeFailures()
    {
        if (!m_report.tally().hasFailures())
            return;
        m_html.leaf("h2", "What went wrong");
        const Markup::Element card = m_html.open("div", ofClass("card padded"));
        const Markup::Element list = m_html.open("ul");
        for (qsizetype place = 0; place < m_report.size(); ++place) {
            if (m_report.hasFailed(place)) {
                const RequestReport request = m_report.request(place);
                const Markup::Element item = m_html.open("li");
                m_html.leaf("a", request.name, {{"href", u'#' + anchorOf(place)}});
                m_html.text(u": "_s + request.brief());
            }
        }
    }

    void writeFileSection(const BatchReport::FileRange &range)
    {
        {
            const Markup::Element title = m_html.open("h2");
            m_html.text(range.file + u' ');
            m_html.leaf("span", range.tally.describe(), ofClass("idle"));
        }
        const Markup::Element card = m_html.open("section", ofClass("card"));
        for (qsizetype place = range.first; place < range.end; ++place) {
            m_html.endLine();
            writeRequest(place, m_report.request(place));
        }
    }

    void writeRequest(qsizetype place, const RequestReport &request)
    {
        const QString tone = toneClass(request.state);
        Markup::Attributes attributes{{"id", anchorOf(place)}};
        if (isFailure(request.state))
            attributes.emplaceBack("open", "open");
        const Markup::Element details = m_html.open("details", attributes);
        {
            const Markup::Element summary = m_html.open("summary");
            m_html.leaf(
                "b", signOf(request.state),
                {{"class", tone}, {"role", "img"}, {"aria-label", nameOf(StateNames, request.state)}});
            m_html.leaf("span", request.name);
            m_html.leaf("b", shortOutcome(request), ofClass(tone));
            m_html.leaf("span", request.record ? describeDuration(request.duration()) : QString(),
                        ofClass("idle"));
        }
        const Markup::Element inside = m_html.open("div", ofClass("inside"));
        m_html.leaf("p", request.verdict + u'.');
        for (const QString &cause : request.causes)
            m_html.leaf("p", cause, ofClass(tone));
        for (const QString &warning : request.warnings)
            m_html.leaf("p", u"Warning: "_s + warning, ofClass("warn"));
        writeOrigin(request);
        if (!request.record)
            return;
        writeRunTimeline(m_html, *request.record);
        writeAttempts(*request.record);
        writeChecks(*request.record);
        if (request.state == BatchResult::State::Failed)
            writeBody(m_report.body(place).get());
    }

    void writeOrigin(const RequestReport &request)
    {
        QStringList facts{placeIn(request.file, request.line)};
        if (request.record) {
            if (const Hop *hop = request.record->attempts().back().hop())
                facts.append(QString::fromLatin1(hop->request.method) + u' ' + reportedUrl(hop->request.url));
            facts.append(policyText(request.record->policy()));
        }
        const Markup::Element line = m_html.open("p", ofClass("idle"));
        m_html.leaf("code", facts.join(u" · "));
    }

    void writeColumnTitles(const QStringList &titles)
    {
        const Markup::Element row = m_html.open("tr");
        for (const QString &title : titles)
            m_html.leaf("th", title);
    }

    void writeAttempts(const RunRecord &record)
    {
        const QList<const Attempt *> attempts = listedAttempts(record);
        m_html.leaf("h3", attempts.size() == record.attemptCount()
                              ? u"Attempts"_s
                              : u"%1 of %2"_s.arg(groupedNumber(attempts.size()),
                                                  counted(record.attemptCount(), u"attempt")));
        const Markup::Element table = m_html.open("table", ofClass("attempts"));
        writeColumnTitles({"#", "Result", "Took", "Wait after", "Why"});
        for (const Attempt *attempt : attempts) {
            const std::optional<Duration> wait = attempt->wait();
            QStringList why = describeHops(*attempt);
            why << capitalized(problemOf(*attempt)) << capitalized(reasonAfter(*attempt, record));
            why.removeAll(QString());
            const Markup::Element row = m_html.open("tr");
            m_html.leaf("td", groupedNumber(attempt->number));
            m_html.leaf("td", describeOutcome(attempt->outcome), ofClass(toneClass(*attempt)));
            m_html.leaf("td", describeDuration(attempt->duration()));
            m_html.leaf("td", wait ? describeDuration(*wait) : u"none"_s);
            m_html.leaf("td", why.join(u'\n'));
        }
    }

    void writeChecks(const RunRecord &record)
    {
        const std::shared_ptr<const AttemptDetails> &details = record.attempts().back().details;
        if (!details || details->checks.isEmpty())
            return;
        m_html.leaf("h3", "Checks");
        const Markup::Element table = m_html.open("table", ofClass("checks"));
        writeColumnTitles({"Result", "Expected", "Found"});
        for (const CheckResult &check : details->checks) {
            const Markup::Element row = m_html.open("tr");
            m_html.leaf("td", check.passed ? u"passed"_s : u"failed"_s,
                        ofClass(check.passed ? u"good"_s : u"bad"_s));
            for (const QString &text : {check.check, check.actual}) {
                const Markup::Element cell = m_html.open("td");
                m_html.leaf("code", text);
            }
        }
    }

    void writeBody(const BodyStore *body)
    {
        constexpr qint64 Shown = 4096;
        if (!body || body->size() == 0)
            return;
        const QByteArray start = body->read(0, Shown);
        m_html.leaf("h3", body->size() > Shown ? u"Response, the first %1 of %2"_s.arg(
                                                     describeSize(Shown), describeSize(body->size()))
                                               : u"Response"_s);
        m_html.leaf("pre", start.contains('\0') ? u"The body is binary."_s : QString::fromUtf8(start));
    }

    Markup &m_html;
    const BatchReport &m_report;
};

} // namespace

bool writeBatchHtml(QIODevice &output, const BatchReport &report)
{
    Markup html(output, Markup::Kind::Html);
    HtmlPage(html, report).write();
    return html.finish();
}

} // namespace redial
