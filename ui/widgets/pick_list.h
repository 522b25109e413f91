#pragma once

#include <QListView>

#include <functional>

namespace redial::ui {

struct PickItem {
    QString title;
    QString detail;
    QString shortcut;
    std::function<void()> run;
};

/// A list to choose from while the focus stays in the field that filters it.
class PickList : public QListView
{
    Q_OBJECT

public:
    explicit PickList(const QString &name);

    /// The first becomes current.
    void setItems(QList<PickItem> items);
    int count() const;
    /// The height that shows this many rows, or all if there are fewer.
    int heightForRows(int rows) const;

    /// Acts on Up, Down, Page Up, Page Down and Enter. False for any other key.
    bool steer(int key);

signals:
    /// The item is a copy, so the receiver may change the list.
    void picked(const redial::ui::PickItem &item);

private:
    class Model;

    void pick(const QModelIndex &index);

    Model *m_model;
};

} // namespace redial::ui
