#pragma once

#include "core/base/secrets.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

namespace redial {

/// A piece of a value in generated code.
struct CodePart {
    enum class Kind { Text, Environment, Generated, File };
    enum class Escape { None, Percent, Json, Xml };

    Kind kind = Kind::Text;
    /// The text, the name of the variable, or the path.
    QString text;
    Escape escape = Escape::None;
};
using CodeText = QList<CodePart>;

/// A value that the code makes once, before its first attempt.
struct GeneratedValue {
    enum class Kind { Uuid, Timestamp };

    Kind kind = Kind::Uuid;
    QString name;
};

/// The values that generated code gets when it runs. Each is first a mark in the request's text, and the way
/// in which the mark comes out escaped tells how the code must escape the value.
class RuntimeValues
{
public:
    RuntimeValues();

    /// For one of Redial's variables.
    QString markFor(const QString &variable);
    /// For a credential that was written out. Empty if it has a mark in it already.
    std::optional<QString> markForSecret(const QString &name, const QString &value);
    QString markForGenerated(GeneratedValue::Kind kind, const QString &name);

    /// Also replaces any of the secrets that is left in the text.
    CodeText split(const QString &text, const Secrets &secrets);
    /// For a message.
    QString withNames(QString text) const;

    /// Those that split() has met.
    const QStringList &environment() const { return m_used; }
    QList<GeneratedValue> generated() const;

private:
    QString mark(const CodePart &part);
    QString freeName(const QString &wanted);
    void appendText(CodeText &parts, const QString &text, const Secrets &secrets);
    void append(CodeText &parts, const CodePart &part);

    QString m_tag;
    QRegularExpression m_marks;
    QList<CodePart> m_parts;
    QHash<QString, QString> m_nameOfVariable;
    QHash<QString, QString> m_nameOfSecret;
    QSet<QString> m_names;
    QStringList m_used;
    QSet<QString> m_met;
    QList<GeneratedValue> m_generated;
};

} // namespace redial
