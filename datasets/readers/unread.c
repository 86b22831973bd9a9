#include "datasets/readers/unread.h"

#define HEAD_BYTES 4096
#define AS_CSV "Export the table as CSV from the program that made it."
#define UNPACK "Unpack it first, or pack it with gzip, bzip2 or zip."

/* The patterns match a file's first bytes. The first to match wins. */
static const struct {
  const char *pattern, *name, *way_out;
} formats[] = {
    {"\\s*\\{(?=.*\"version\"\\s*:)(?=.*\"steps\"\\s*:)", "a lesson",
     "Open it in the window, under a name that ends in .kslesson."},
    {"\\s*\\{(?=.*\"version\"\\s*:)(?=.*\"view\"\\s*:)", "a workspace",
     "Give it a name that ends in .kscope."},
    {"PARE[^\\n]*\\x00", "an encrypted Parquet file", "Save a copy without encryption."},
    {"ARROW1\\x00|FEA1\\x00", "an Arrow or Feather file", "Save the table as Parquet or CSV."},
    {"SQLite format 3\\x00", "an SQLite database", AS_CSV},
    {"RD[XAB][23]\\n|X\\n\\x00\\x00\\x00[\\x02\\x03]", "an R data file",
     "Save the table with write.csv."},
    {"\\x80[\\x02-\\x05][\\x95c}\\](]", "a Python pickle",
     "Save the data with numpy.save or DataFrame.to_csv."},
    {"\\$FL[23]@", "an SPSS file", AS_CSV},
    {"<stata_dta>", "a Stata file", AS_CSV},
    {"\\x00{12}\\xc2\\xea\\x81\\x60|HEADER RECORD\\*{7}", "a SAS file", AS_CSV},
    {"[\\x00-\\x34]\\x00{3}.{8}[\\x00\\x01]\\x00{3}[\\x02-\\x40]\\x00{3}[A-Za-z]\\w*\\x00",
     "a MAT file of version 4", "Load it in MATLAB or Octave, and save it with “save -v7”."},
    {"%PDF-", "a PDF document", "Copy its table into a spreadsheet, and save that."},
    {"(?i)\\s*<(\\?xml|!doctype|html|table)\\b", "XML or a web page",
     "Open it in a spreadsheet program, and save it as .xlsx or CSV."},
    {"\\x89PNG|\\xff\\xd8\\xff|GIF8[79]a|II\\*\\x00|MM\\x00\\*", "a single image",
     "Open the folder that holds the images."},
    {"\\x1f\\x8b\\x08", "packed twice over", "Unpack it first."},
    {"\\xfd7zXZ\\x00", "packed with xz", UNPACK},
    {"\\x28\\xb5\\x2f\\xfd", "packed with Zstandard", UNPACK},
    {"7z\\xbc\\xaf\\x27\\x1c", "a 7-Zip archive", UNPACK},
    {"Rar!\\x1a\\x07", "a RAR archive", UNPACK},
};

gboolean ks_input_check_readable(const KsInput *input, GError **error) {
  gsize mark = ks_input_get_mark_size(input);
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autoptr(GRegex) start =
        g_regex_new(formats[i].pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    if (g_regex_match_full(start, input->block + mark, (gssize)MIN(input->size - mark, HEAD_BYTES),
                           0, 0, NULL, NULL))
      return ks_data_fail(error, KS_ERROR_DATA, "Cannot read %s as data. This is %s. %s",
                          input->name, formats[i].name, formats[i].way_out);
  }
  return TRUE;
}
