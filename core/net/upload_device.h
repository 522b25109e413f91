#pragma once

#include "core/http/failure.h"
#include "core/http/request.h"

#include <QFile>

namespace redial {

/// Reads a request body's pieces as one stream, no further ahead than the gate has got. Qt's side of a
/// tunnel has no back-pressure, and would otherwise read a whole file into memory.
class UploadDevice : public QIODevice
{
    Q_OBJECT

public:
    UploadDevice(const RequestBody &body, QObject *parent);

    qint64 size() const override { return m_ends.isEmpty() ? 0 : m_ends.last(); }
    void noteTaken(qint64 bytes);

    /// Why the body cannot be sent as it was prepared.
    static std::optional<Failure> findChange(const RequestBody &body);

signals:
    void failed(const redial::Failure &failure);

protected:
    qint64 readData(char *data, qint64 most) override;
    qint64 writeData(const char * /*data*/, qint64 /*size*/) override { return -1; }

private:
    qint64 readFile(const FileSnapshot &snapshot, qint64 offset, char *data, qint64 count);

    RequestBody m_body;
    QList<qint64> m_ends;
    QFile m_file{this};
    qint64 m_taken = 0;
    bool m_starved = false;
};

} // namespace redial
