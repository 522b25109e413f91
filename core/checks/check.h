#pragma once

#include "core/base/duration.h"
#include "core/http/check_digest.h"
#include "core/http/response.h"

namespace redial {

/// `SUBJECT OPERATOR [VALUE]`, such as `status == 200` or `$.state == "done"`. Cheap to copy, and safe to
/// evaluate on any thread.
class Check
{
public:
    /// An `until` check that fails asks for another attempt.
    enum class Kind { Expect, Until };

    static Result<Check> parse(const QString &text, Kind kind);

    struct Parsed;
    const Parsed &parsed() const { return *m_parsed; }

private:
    friend class Capture;
    explicit Check(std::shared_ptr<const Parsed> parsed) : m_parsed(std::move(parsed)) {}

    std::shared_ptr<const Parsed> m_parsed;
};

/// What checks can look at.
struct CheckSubject {
    Response response;
    /// Of the attempt.
    Duration duration{};
    qint64 attempts = 0;
};

/// A part of a response, kept for later requests.
struct CapturedValue {
    QString name;
    /// A string without its quotes, or other JSON with its numbers as they were written.
    QString text;
    bool isJsonString = false;
};

struct CheckResult {
    /// As it was typed.
    QString check;
    bool passed = false;
    /// What was found: one short line, safe to print.
    QString actual;
    /// What a capture found. It is not masked.
    std::shared_ptr<const CapturedValue> captured;

    /// "expected status == 200, but found 503"
    QString describe() const;
};

struct CheckReport {
    QList<CheckResult> results;
    CheckDigest digest;
};

CheckReport evaluateChecks(const QList<Check> &checks, const CheckSubject &subject);

} // namespace redial
