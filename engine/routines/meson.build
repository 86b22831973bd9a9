subdir('algebra')
subdir('neighbours')
subdir('spectral')
subdir('layouts')
