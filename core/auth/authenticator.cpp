#include "core/auth/authenticator.h"

namespace redial {

Authenticator::Authenticator(AuthSpec spec, QObject *parent)
    : QObject(parent), m_spec(std::move(spec)), m_settled(credentialsOf(m_spec))
{
    connect(&m_hasher, &BodyHasher::leftThread, this,
            [this] { emit waiting("hashing the body", Timing::Untimed); });
    connect(&m_hasher, &BodyHasher::unreadable, this,
            [this](const QString &message) { emit failed({FailureKind::File, message}); });
}

void Authenticator::noteCredential(const QString &value)
{
    if (!value.isEmpty() && !m_passing.contains(value))
        m_passing.append(value);
}

void Authenticator::authorizeWith(Request request, const QByteArray &name, const QByteArray &value)
{
    request.headers.remove(name);
    request.headers.append(name, value);
    emit authorized(request);
}

} // namespace redial
