#include "datasets/readers/workbooks/compound-file.h"

#define ENTRY_SIZE 128
#define SMALL_SECTOR 64
#define SMALL_STREAM 4096
#define LISTED_IN_HEADER 109
#define FIRST_MARK 0xfffffffaU /* From here on, a sector's number ends its chain. */

/* Places in the header, and in an entry of the directory. */
enum {
  SECTOR_SHIFT = 30,
  TABLE_SECTORS = 44,
  DIRECTORY = 48,
  SMALL_TABLE = 60,
  MORE_LIST = 68,
  LIST = 76
};
enum { NAME_SIZE = 64, KIND = 66, START = 116, SIZE = 120 };
enum { STREAM = 2 };

/* Sectors of one size, and a table that gives each the next of its chain. */
typedef struct {
  KsBytes sectors, table;
  gsize sector_size;
} Chains;

static guint32 read_at(KsBytes bytes, guint64 place, gsize size) {
  ks_bytes_take(&bytes, place);
  guint32 number = (guint32)ks_bytes_read(&bytes, size);
  return bytes.ran_out ? G_MAXUINT32 : number;
}

static KsBytes view(const GString *text) {
  return (KsBytes){(const guint8 *)text->str, text->len, FALSE};
}

/* The file's last sector may be short. */
static gboolean append_sector(const Chains *chains, guint32 sector, GString *out) {
  KsBytes rest = chains->sectors;
  if (!ks_bytes_take(&rest, (guint64)sector * chains->sector_size) || rest.left == 0 ||
      out->len > chains->sectors.left)
    return FALSE;
  g_string_append_len(out, (const char *)rest.at, (gssize)MIN(rest.left, chains->sector_size));
  return TRUE;
}

/* It stops where the chain breaks, or has gone round for longer than the file is. */
static GString *follow(const Chains *chains, guint32 sector) {
  GString *out = g_string_new(NULL);
  while (sector < FIRST_MARK && append_sector(chains, sector, out))
    sector = read_at(chains->table, 4 * (guint64)sector, 4);
  return out;
}

static GString *read_table(KsBytes file, const Chains *chains) {
  g_autoptr(GString) list =
      g_string_new_len((const char *)file.at + LIST, (gssize)4 * LISTED_IN_HEADER);
  guint32 sector = read_at(file, MORE_LIST, 4);
  /* Each further sector of the list ends in the number of the next. */
  for (gsize i = 0; i <= file.left / chains->sector_size && sector < FIRST_MARK &&
                    append_sector(chains, sector, list);
       i++) {
    sector = read_at(view(list), list->len - 4, 4);
    g_string_truncate(list, MAX(list->len, 4) - 4);
  }
  GString *table = g_string_new(NULL);
  guint32 count = read_at(file, TABLE_SECTORS, 4);
  for (guint32 i = 0;
       i < count && append_sector(chains, read_at(view(list), 4 * (guint64)i, 4), table);)
    i++;
  return table;
}

static gboolean is_called(KsBytes entry, const char *name) {
  gsize length = 0;
  for (; name[length]; length++) {
    guint32 letter = read_at(entry, 2 * length, 2);
    if (letter > 127 || g_ascii_tolower((char)letter) != g_ascii_tolower(name[length]))
      return FALSE;
  }
  return read_at(entry, NAME_SIZE, 2) == 2 * length + 2 && read_at(entry, KIND, 1) == STREAM;
}

static GString *read_stream(KsBytes file, const Chains *large, KsBytes root, KsBytes entry) {
  if (read_at(entry, SIZE, 4) >= SMALL_STREAM)
    return follow(large, read_at(entry, START, 4));
  g_autoptr(GString) sectors = follow(large, read_at(root, START, 4)),
                     table = follow(large, read_at(file, SMALL_TABLE, 4));
  return follow(&(Chains){view(sectors), view(table), SMALL_SECTOR}, read_at(entry, START, 4));
}

GBytes *ks_compound_file_read(KsBytes file, const char *name, gboolean *is_damaged) {
  guint32 shift = read_at(file, SECTOR_SHIFT, 2);
  Chains chains = {.sectors = file, .sector_size = shift == 12 ? 4096 : 512};
  *is_damaged = (shift != 9 && shift != 12) || !ks_bytes_take(&chains.sectors, chains.sector_size);
  if (*is_damaged)
    return NULL;
  g_autoptr(GString) table = read_table(file, &chains);
  chains.table = view(table);
  g_autoptr(GString) directory = follow(&chains, read_at(file, DIRECTORY, 4));
  *is_damaged = directory->len < ENTRY_SIZE;
  for (KsBytes entries = view(directory); entries.left >= ENTRY_SIZE;) {
    KsBytes entry = ks_bytes_split(&entries, ENTRY_SIZE);
    if (!is_called(entry, name))
      continue;
    g_autoptr(GString) stream = read_stream(file, &chains, view(directory), entry);
    *is_damaged = stream->len < read_at(entry, SIZE, 4);
    return *is_damaged ? NULL
                       : g_string_free_to_bytes(
                             g_string_truncate(g_steal_pointer(&stream), read_at(entry, SIZE, 4)));
  }
  return NULL;
}
