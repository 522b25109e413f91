#pragma once

#include "core/checks/check.h"

namespace redial {

/// `NAME = SUBJECT`, such as `job = $.id` or `next = header Location`. Cheap to copy.
class Capture
{
public:
    static Result<Capture> parse(const QString &text);

    /// The name that such text gives, valid or not.
    static QString nameIn(const QString &text) { return text.left(text.indexOf(u'=')).trimmed(); }

    QString name() const;
    /// A check that fails if the subject is missing, and otherwise has the value in its result. So a run
    /// reads a body once for all its checks and captures, and never on the caller's thread.
    const Check &asCheck() const { return m_check; }

private:
    explicit Capture(Check check) : m_check(std::move(check)) {}

    Check m_check;
};

/// Whether a name such as `password` or `accessToken` says that its value is a secret.
bool soundsSecret(const QString &name);
/// Whether what is captured under that name is masked: it sounds secret, or is named like a credential
/// header.
bool capturesSecret(const QString &name);

} // namespace redial
