#pragma once

#include <QWidget>

#include <functional>

class QListWidget;

namespace redial::ui {

class EnvironmentDraft;

/// The names of a draft's environments, and the buttons that add, rename, duplicate and delete them.
class EnvironmentList : public QWidget
{
    Q_OBJECT

public:
    explicit EnvironmentList(EnvironmentDraft &draft);

    QString current() const;
    /// Lists the names afresh. If that one is not among them, the first real environment is chosen.
    void select(const QString &name);

signals:
    void currentChanged();

private:
    /// `kept` is a name that may be given although it is in use.
    void askForName(const QString &title, const QString &acceptTitle, const QString &initial,
                    const QString &kept, const std::function<void(const QString &)> &use);
    void add();
    void rename();
    void duplicate();
    void remove();

    EnvironmentDraft &m_draft;
    QListWidget *m_list;
};

} // namespace redial::ui
