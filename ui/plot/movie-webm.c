/* VP9 from libvpx, in the few elements that WebM requires: libwebm has no interface for C. */
#include "ui/plot/movie.h"

#include <string.h>
#include <vpx/vp8cx.h>
#include <vpx/vpx_encoder.h>

#define MILLISECONDS_A_FRAME ((gint64)1000 / KS_MOVIE_FRAMES_A_SECOND)
#define QUALITY 24 /* From 0, the best, to 63. */
#define SPEED 6
#define KEY_FRAME_GAP 50
#define SIZE_BYTES 8

enum {
  EBML = 0x1a45dfa3,
  DOC_TYPE = 0x4282,
  DOC_TYPE_VERSION = 0x4287,
  DOC_TYPE_READ_VERSION = 0x4285,
  SEGMENT = 0x18538067,
  INFO = 0x1549a966,
  TIMESTAMP_SCALE = 0x2ad7b1,
  DURATION = 0x4489,
  MUXING_APP = 0x4d80,
  WRITING_APP = 0x5741,
  TRACKS = 0x1654ae6b,
  TRACK = 0xae,
  TRACK_NUMBER = 0xd7,
  TRACK_UID = 0x73c5,
  TRACK_TYPE = 0x83,
  CODEC = 0x86,
  VIDEO = 0xe0,
  WIDTH = 0xb0,
  HEIGHT = 0xba,
  CLUSTER = 0x1f43b675,
  TIMESTAMP = 0xe7,
  SIMPLE_BLOCK = 0xa3,
};

typedef struct {
  GByteArray *bytes;
  vpx_codec_ctx_t codec;
  vpx_image_t *picture;
  guint segment, duration, cluster; /* Where the contents of each begin. */
  gint64 frames, cluster_frame;
} Movie;

static void write_at(GByteArray *bytes, guint place, guint64 value) {
  for (int i = 0; i < SIZE_BYTES; i++)
    bytes->data[place + i] = value >> (56 - 8 * i) & 0xff;
}

static guint open_element(GByteArray *bytes, guint32 id) {
  for (int shift = 24; shift >= 0; shift -= 8)
    if (id >> shift)
      g_byte_array_append(bytes, &(guint8){id >> shift & 0xff}, 1);
  return g_byte_array_set_size(bytes, bytes->len + SIZE_BYTES)->len;
}

static void close_element(GByteArray *bytes, guint start) {
  write_at(bytes, start - SIZE_BYTES, (guint64)1 << 56 | (bytes->len - start));
}

static guint put_number(GByteArray *bytes, guint32 id, guint64 value) {
  guint start = open_element(bytes, id);
  write_at(g_byte_array_set_size(bytes, start + SIZE_BYTES), start, value);
  close_element(bytes, start);
  return start;
}

static void put_text(GByteArray *bytes, guint32 id, const char *text) {
  guint start = open_element(bytes, id);
  close_element(g_byte_array_append(bytes, (const guint8 *)text, (guint)strlen(text)), start);
}

static void put_head(Movie *movie) {
  GByteArray *bytes = movie->bytes;
  guint start = open_element(bytes, EBML);
  put_text(bytes, DOC_TYPE, "webm");
  put_number(bytes, DOC_TYPE_VERSION, 2);
  put_number(bytes, DOC_TYPE_READ_VERSION, 2);
  close_element(bytes, start);
  movie->segment = open_element(bytes, SEGMENT);
  start = open_element(bytes, INFO);
  put_number(bytes, TIMESTAMP_SCALE, 1000000);
  movie->duration = put_number(bytes, DURATION, 0);
  put_text(bytes, MUXING_APP, "Kernelscope");
  put_text(bytes, WRITING_APP, "Kernelscope");
  close_element(bytes, start);
  guint tracks = open_element(bytes, TRACKS), track = open_element(bytes, TRACK);
  put_number(bytes, TRACK_NUMBER, 1);
  put_number(bytes, TRACK_UID, 1);
  put_number(bytes, TRACK_TYPE, 1);
  put_text(bytes, CODEC, "V_VP9");
  start = open_element(bytes, VIDEO);
  put_number(bytes, WIDTH, movie->picture->d_w);
  put_number(bytes, HEIGHT, movie->picture->d_h);
  close_element(bytes, start);
  close_element(bytes, track);
  close_element(bytes, tracks);
}

static gpointer start(int width, int height, GByteArray *bytes) {
  vpx_codec_enc_cfg_t config;
  if (vpx_codec_enc_config_default(vpx_codec_vp9_cx(), &config, 0) != VPX_CODEC_OK)
    return NULL;
  config.g_w = (unsigned)width;
  config.g_h = (unsigned)height;
  config.g_timebase = (vpx_rational_t){1, KS_MOVIE_FRAMES_A_SECOND};
  config.g_lag_in_frames = 0;
  config.rc_end_usage = VPX_Q;
  config.kf_max_dist = KEY_FRAME_GAP;
  g_autofree Movie *movie = g_new0(Movie, 1);
  if (vpx_codec_enc_init(&movie->codec, vpx_codec_vp9_cx(), &config, 0) != VPX_CODEC_OK)
    return NULL;
  vpx_codec_control(&movie->codec, VP8E_SET_CQ_LEVEL, QUALITY);
  vpx_codec_control(&movie->codec, VP8E_SET_CPUUSED, SPEED);
  vpx_codec_control(&movie->codec, VP9E_SET_COLOR_SPACE, VPX_CS_BT_601);
  movie->bytes = bytes;
  movie->picture = vpx_img_alloc(NULL, VPX_IMG_FMT_I420, config.g_w, config.g_h, 1);
  put_head(movie);
  return g_steal_pointer(&movie);
}

/* BT.601, with each colour sample the mean of four pixels. */
static void convert(cairo_surface_t *image, vpx_image_t *picture) {
  const guint32 *pixels = (gconstpointer)cairo_image_surface_get_data(image);
  gsize width = picture->d_w, height = picture->d_h;
  for (gsize y = 0; y < height; y += 2)
    for (gsize x = 0; x < width; x += 2) {
      int u = 0, v = 0;
      for (gsize corner = 0; corner < 4; corner++) {
        gsize row = MIN(y + corner / 2, height - 1), column = MIN(x + corner % 2, width - 1);
        int pixel = (int)(pixels[row * width + column] & 0xffffff), red = pixel >> 16,
            green = pixel >> 8 & 0xff, blue = pixel & 0xff;
        picture->planes[0][row * picture->stride[0] + column] =
            (guint8)(16 + (66 * red + 129 * green + 25 * blue + 128) / 256);
        u += 112 * blue - 38 * red - 74 * green;
        v += 112 * red - 94 * green - 18 * blue;
      }
      picture->planes[1][y / 2 * picture->stride[1] + x / 2] = (guint8)(128 + u / 1024);
      picture->planes[2][y / 2 * picture->stride[2] + x / 2] = (guint8)(128 + v / 1024);
    }
}

static void put_packet(Movie *movie, const vpx_codec_cx_pkt_t *packet) {
  GByteArray *bytes = movie->bytes;
  gboolean is_key = (packet->data.frame.flags & VPX_FRAME_IS_KEY) != 0;
  if (is_key || !movie->cluster) {
    movie->cluster = open_element(bytes, CLUSTER);
    movie->cluster_frame = packet->data.frame.pts;
    put_number(bytes, TIMESTAMP, movie->cluster_frame * MILLISECONDS_A_FRAME);
  }
  gint64 time = (packet->data.frame.pts - movie->cluster_frame) * MILLISECONDS_A_FRAME;
  const guint8 head[] = {0x81, time >> 8 & 0xff, time & 0xff, is_key ? 0x80 : 0};
  guint block = open_element(bytes, SIMPLE_BLOCK);
  g_byte_array_append(g_byte_array_append(bytes, head, sizeof head), packet->data.frame.buf,
                      (guint)packet->data.frame.sz);
  close_element(bytes, block);
  close_element(bytes, movie->cluster);
}

static gboolean add(gpointer data, cairo_surface_t *image, int frames) {
  Movie *movie = data;
  convert(image, movie->picture);
  for (int i = 0; i < frames; i++) {
    if (vpx_codec_encode(&movie->codec, movie->picture, movie->frames++, 1, 0, VPX_DL_REALTIME) !=
        VPX_CODEC_OK)
      return FALSE;
    vpx_codec_iter_t each = NULL;
    for (const vpx_codec_cx_pkt_t *packet; (packet = vpx_codec_get_cx_data(&movie->codec, &each));)
      if (packet->kind == VPX_CODEC_CX_FRAME_PKT)
        put_packet(movie, packet);
  }
  return TRUE;
}

static gboolean finish(gpointer data) {
  g_autofree Movie *movie = data;
  double duration = 1000.0 * (double)movie->frames / KS_MOVIE_FRAMES_A_SECOND;
  guint64 bits;
  memcpy(&bits, &duration, sizeof bits);
  write_at(movie->bytes, movie->duration, bits);
  close_element(movie->bytes, movie->segment);
  vpx_img_free(movie->picture);
  return vpx_codec_destroy(&movie->codec) == VPX_CODEC_OK;
}

const KsEncoder ks_encoder_webm = {start, add, finish};
