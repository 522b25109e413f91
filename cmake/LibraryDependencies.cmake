# What the retry library links. It is installed too, for find_package(Redial).
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(BrotliDecoder REQUIRED IMPORTED_TARGET libbrotlidec)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
