#pragma once

#include "core/execution/batch.h"
#include "tests/core/workspace/folder_tree.h"
#include "tests/support/raw_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial::test {

/// The Content-Type that a POST is sent with when it names none.
inline constexpr const char *UntypedPost =
    QT_VERSION >= QT_VERSION_CHECK(6, 5, 0) ? "application/octet-stream" : "";

/// A workspace in the folder `api` of a scratch folder, with a session on it and a server that `{{url}}`
/// names.
class TrialWorkspace
{
public:
    explicit TrialWorkspace(QList<RawReply> replies = {RawReply::whole(200)})
        : server(std::move(replies)),
          session({.root = tree.filePath("api"), .variables = {{"url", server.url({})}}})
    {
        QDir().mkpath(session.options().root);
        session.forgetFiles();
    }

    /// A server that answers with these bodies in turn.
    static QList<RawReply> answering(const QByteArrayList &bodies)
    {
        QList<RawReply> replies;
        for (const QByteArray &body : bodies)
            replies.append(RawReply::whole(200, {}, body));
        return replies;
    }

    void put(const QString &name, const QByteArray &content)
    {
        tree.put(u"api/"_s + name, content);
        session.forgetFiles();
    }

    SharedSource file(const QByteArray &text, const QString &name = QStringLiteral("a.http"))
    {
        put(name, text);
        return *readSource(tree.filePath(u"api/"_s + name));
    }

    template <typename Value>
    void set(Value SessionOptions::*member, const std::type_identity_t<Value> &value)
    {
        SessionOptions options = session.options();
        options.*member = value;
        session.setOptions(options);
    }

    void give(const QString &name, const QString &value)
    {
        QMap<QString, QString> variables = session.options().variables;
        variables.insert(name, value);
        set(&SessionOptions::variables, variables);
    }

    /// "a.http:3: message", or nothing if it can be sent.
    QString problemOf(const SharedSource &source, qsizetype index = 0)
    {
        const Result<PreparedRequest, SendProblem> result = session.prepare(source, index);
        if (result)
            return {};
        const SendProblem &problem = result.error();
        return u"%1:%2: %3"_s.arg(problem.file, QString::number(problem.line), problem.diagnostic.message)
            .remove(tree.filePath("api/"));
    }

    SendProblem::Need needOf(const SharedSource &source)
    {
        const Result<PreparedRequest, SendProblem> result = session.prepare(source, 0);
        return result ? SendProblem::Need::Nothing : result.error().need;
    }

    /// Fails the test if it cannot be sent.
    PreparedRequest prepared(const SharedSource &source, qsizetype index = 0)
    {
        const Result<PreparedRequest, SendProblem> result = session.prepare(source, index);
        if (!result)
            QTest::qFail(qPrintable(problemOf(source, index)), __FILE__, __LINE__);
        return result ? *result : PreparedRequest();
    }

    RunRecord send(const SharedSource &source, qsizetype index = 0)
    {
        const PreparedRequest request = prepared(source, index);
        return request.source ? awaitRun(session.send(request).release()) : RunRecord({}, 0);
    }

    /// As the server got it.
    ReceivedRequest sent(const SharedSource &source, qsizetype index = 0)
    {
        const qsizetype before = server.requests().size();
        send(source, index);
        return server.requests().value(before);
    }
    ReceivedRequest sent(const QByteArray &text) { return sent(file(text)); }

    FolderTree tree;
    RawServer server;
    Session session;
};

} // namespace redial::test

/// Shows the text if it lacks the part.
#define VERIFY_HAS(text, part)                                                                               \
    do {                                                                                                     \
        const QString whole = QString(text);                                                                 \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                   \
    } while (false)
