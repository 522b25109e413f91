#include "tests/bench/measure.h"
#include "tests/support/process_facts.h"
#include "tests/support/sending.h"
#include "ui/results/large_text_finder.h"
#include "ui/results/large_text_view.h"
#include "ui/results/run_view.h"

#include <QCoreApplication>
#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>

namespace redial::bench {
namespace {

/// Answers one request with `row` over and over, from a thread of its own and without holding the body.
class JsonFirehose : public QThread
{
public:
    explicit JsonFirehose(const QByteArray &row) : m_piece(row.repeated((1 << 20) / row.size()))
    {
        m_server.setProxy(QNetworkProxy::NoProxy);
        require(m_server.listen(QHostAddress::LocalHost), "listening");
        m_url = u"http://127.0.0.1:%1/"_s.arg(m_server.serverPort());
        m_server.moveToThread(this);
        start();
    }
    ~JsonFirehose() override { wait(); }
    Q_DISABLE_COPY_MOVE(JsonFirehose)

    const QString &url() const { return m_url; }

protected:
    void run() override
    {
        constexpr int Pieces = 96;
        const QByteArray end = "\"the end\"]";
        require(m_server.waitForNewConnection(-1), "accepting");
        const std::unique_ptr<QTcpSocket> socket(m_server.nextPendingConnection());
        m_server.close();
        socket->waitForReadyRead();
        socket->write(
            "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: "
            + QByteArray::number(1 + Pieces * m_piece.size() + end.size()) + "\r\n\r\n[");
        for (int piece = 0; piece <= Pieces; ++piece) {
            socket->write(piece < Pieces ? m_piece : end);
            while (socket->bytesToWrite() > 0)
                require(socket->waitForBytesWritten(), "sending the body");
        }
    }

private:
    QByteArray m_piece;
    QString m_url;
    QTcpServer m_server;
};

void benchHugeJson(const QString &shape, const QByteArray &row)
{
    Client client;
    ui::RunView view;
    view.resize(1060, 650);
    view.show();
    require(QTest::qWaitForWindowExposed(&view), "showing the run view");
    const JsonFirehose server(row);
    const double memoryBefore = test::memoryOf(QCoreApplication::applicationPid(), "VmRSS");

    const Clock::time_point start = Clock::now();
    view.controller().follow(
        std::shared_ptr<Run>(test::startRun(client, test::requestTo(server.url()), "none")));
    ui::LargeTextView *text = nullptr;
    double block = longestBlockUntil([&] {
        text = view.findChild<ui::LargeTextView *>();
        return text && text->isVisible();
    });
    block = std::max(block, millisecondsOf([text] { text->viewport()->repaint(); }));
    const double firstScreen = toMilliseconds(since(start));
    require(view.controller().record()->succeeded(), "the download");

    text->findChild<ui::LargeTextFinder *>()->find("the end", ui::CodeEditor::Search::Next);
    block = std::max(block, longestBlockUntil([text] { return text->selectionEnd() > 0; }));

    const QString work = u"100 MB of JSON on %1"_s.arg(shape);
    reportRatio(work + u", to its first formatted screen"_s,
                {firstScreen, toMilliseconds(view.controller().record()->totalTime())}, "its download",
                "at most 3x");
    report(work + u", to a match at its end"_s,
           u"%1 ms, %2 MB more memory, longest block %3 ms"_s.arg(qRound(toMilliseconds(since(start))))
               .arg(qRound(test::memoryOf(QCoreApplication::applicationPid(), "VmRSS") - memoryBefore))
               .arg(qRound(block)),
           "a block of at most 100 ms");
}

} // namespace

void benchResponseView()
{
    benchHugeJson("one line", "{\"id\":9007199254740993,\"name\":\"red fox\",\"tags\":[1,2.0]},");
    benchHugeJson("many lines",
                  "{\n \"id\": 9007199254740993,\n \"name\": \"red fox\",\n \"tags\": [1, 2.0]\n},\n");
}

} // namespace redial::bench
