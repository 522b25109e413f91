#pragma once

#include <QWidget>

class QLineEdit;

namespace redial::ui {

/// A file's path, typed or browsed for.
class PathField : public QWidget
{
    Q_OBJECT

public:
    PathField(const QString &name, const QString &placeholder);

    QString path() const;
    void setPath(const QString &path);

signals:
    void changed();

private:
    QLineEdit *m_path;
};

} // namespace redial::ui
