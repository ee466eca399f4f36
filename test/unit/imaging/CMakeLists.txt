include(pictures.cmake)

add_unit_tests(imaging_tests
  SOURCES chip_test.cc confinement_test.cc decoding_test.cc detect_test.cc extract_at_test.cc
          extract_test.cc grid_test.cc jpeg_test.cc model_file_test.cc quality_test.cc
          refusal_test.cc yunet_test.cc
  LIBRARIES pictures built_models)

# On its own, because dlib links BLAS, which may start threads.
add_unit_tests(dlib_agreement_tests
  SOURCES dlib_agreement_test.cc
  LIBRARIES stock_dlib)
