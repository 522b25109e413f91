#pragma once

#include <QByteArray>

#include <array>

namespace redial {

/// SHA-512/256 of FIPS 180-4, which Digest allows and QCryptographicHash lacks.
class Sha512t256
{
public:
    Sha512t256();

    void addData(QByteArrayView bytes);
    QByteArray result() const;

private:
    void compress(const char *block);

    std::array<quint64, 8> m_state;
    QByteArray m_pending;
    quint64 m_length = 0;
};

} // namespace redial
