#pragma once

#include <QByteArray>
#include <QList>
#include <QSet>
#include <QString>

#include <memory>

namespace redial {

/// Values that must not be shown or stored. Cheap to copy, and a copy is safe to use on another thread.
/// docs/secrets.md has the rules.
class Secrets
{
public:
    static constexpr QStringView Mask = u"••••";
    /// A value of fewer bytes is masked only where it stands as a whole word.
    static constexpr qsizetype ShortestInsideWords = 6;

    /// Bytes that were cut short may end in the start of a secret, which is then masked too.
    enum class Ending { Whole, CutShort };

    struct Span {
        qsizetype begin = 0;
        qsizetype end = 0;
    };

    /// Passes over a value that hides nothing: a single character, or a word such as `true`.
    void add(const QString &value);
    void add(const Secrets &others);
    bool isEmpty() const { return m_values.isEmpty(); }

    /// Replaces each secret, as it is or in one of its encoded forms.
    QString masked(const QString &text) const;
    QByteArray masked(const QByteArray &bytes, Ending ending = Ending::Whole) const;
    /// What masked() replaces, in order. No two spans touch.
    QList<Span> spansIn(QByteArrayView bytes, Ending ending = Ending::Whole) const;
    /// The most bytes that one secret can take up, however it is encoded.
    qsizetype reach() const;

    bool operator==(const Secrets &) const = default;

private:
    QSet<QString> m_values;
};

/// Masks bytes that come in pieces, with the same result as if they had come at once.
class SecretFilter
{
public:
    explicit SecretFilter(Secrets secrets);

    /// Returns as much as is settled. The rest is held back until more comes.
    QByteArray feed(QByteArrayView bytes);
    QByteArray finish(Secrets::Ending ending = Secrets::Ending::Whole);

private:
    QByteArray releaseUpTo(qsizetype end, Secrets::Ending ending);

    Secrets m_secrets;
    qsizetype m_reach;
    /// The end of what was returned, in which a secret may have begun, and then what was not.
    QByteArray m_window;
    qsizetype m_released = 0;
    bool m_endedInMask = false;
};

} // namespace redial
