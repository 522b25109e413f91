#pragma once

#include "core/client/run.h"
#include "core/http/request_spec.h"
#include "core/retry/policy_text.h"

#include <QThread>

namespace redial {

class Engine;

/// The library's front door: sends requests under retry policies, over shared connections.
/// The work is done on a thread of its own, so a busy caller skews no timing.
class Client : public QObject
{
    Q_OBJECT

public:
    explicit Client(QObject *parent = nullptr);
    /// Abandons the runs that are under way.
    ~Client() override;
    Q_DISABLE_COPY_MOVE(Client)

    /// The run is a child of the client; delete it when you are done with its record.
    /// Its first signal comes from the event loop, so there is time to connect.
    Run *send(const Request &request, const Policy &policy = {}, const RunOptions &options = {});

    /// Does slow one-time work for URLs like this one in the background, ahead of the first send.
    void warmUp(const QUrl &url);

    /// Gives up the client's own thread, which makes each request a little quicker. It is for a caller that
    /// is idle while a request is in flight, and only counts before the first one.
    void workOnThisThread() { m_hasThread = m_engine != nullptr && m_hasThread; }

private:
    Engine &engine();

    bool m_hasThread = true;
    QThread m_thread;
    Engine *m_engine = nullptr;
};

} // namespace redial
