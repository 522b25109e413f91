#pragma once

#include <QByteArray>
#include <QList>
#include <QSet>
#include <QString>

namespace redial {

/// Bytes that give a secret away. There are at least two.
struct SecretForm {
    enum class Kind : quint8 { Anywhere, WholeWord, Base64 };

    QByteArray bytes;
    Kind kind = Kind::Anywhere;
    /// Base64: whether the character before or after these holds a few bits of the secret.
    bool sharesBefore = false;
    bool sharesAfter = false;
};

/// The forms that undoing a text's escapes does not turn back into the values.
QList<SecretForm> secretForms(const QSet<QString> &values);

} // namespace redial
