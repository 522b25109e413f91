#pragma once

#include "core/retry/policy.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace redial::ui {

struct KeyField;

/// A field for each key of the policy text. A field holds the key's value as text, so the one parser
/// judges the form too.
class PolicyForm : public QWidget
{
    Q_OBJECT

public:
    enum class Keys { Usual, Advanced };

    explicit PolicyForm(Keys keys);

    /// Leaves the field that is being typed in as it is.
    void showPolicy(const Policy &policy);
    /// Outlines that key's field, and no other.
    void markInvalid(QStringView key);

signals:
    void keyEdited(const QString &key, const QString &value);

private:
    struct Entry {
        QString key;
        int columns;
        QWidget *cell;
        QWidget *control;
        QLineEdit *edit;
    };

    void addEntry(const KeyField &field);
    void arrange(const Policy &policy);

    Keys m_keys;
    QGridLayout *m_grid;
    QList<Entry> m_entries;
    QString m_arrangedFor;
    bool m_showing = false;
    QLineEdit *m_typingIn = nullptr;
};

} // namespace redial::ui
