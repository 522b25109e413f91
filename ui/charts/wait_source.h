#pragma once

#include <QString>

#include <optional>

namespace redial::ui {

/// The wait after one attempt, in seconds.
struct WaitBand {
    /// What the policy's backoff and jitter allow.
    double least = 0;
    double most = 0;
    std::optional<double> actual;
    /// The server set it, so it may lie outside the band.
    bool hinted = false;
};

class WaitSource
{
public:
    WaitSource() = default;
    virtual ~WaitSource() = default;
    Q_DISABLE_COPY_MOVE(WaitSource)

    /// A wait has the number of the attempt before it. With none, the last is the first less 1.
    virtual qint64 firstWait() const = 0;
    virtual qint64 lastWait() const = 0;
    virtual WaitBand band(qint64 number) const = 0;
    virtual QString waitTip(qint64 number) const = 0;
};

} // namespace redial::ui
