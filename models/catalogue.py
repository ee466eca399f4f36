"""Every item, with the checksums of what it is made from and of what it becomes.

A stored vector carries a hash of its network's file. So a change to a converter that changes a
checksum here also sets new vectors apart from those that users have stored.
"""

from models import files, runtime
from models.items import Item, Product
from models.networks import dinov2, liveness, mbf, resnet, turned_faces
from models.publishers import CondaPackage, TarMember, WebFile

GITHUB = "https://raw.githubusercontent.com"

ONNX_RUNTIME = CondaPackage(
    "onnxruntime-cpp-1.24.2-hc421db2_0_cpu.conda",
    "b7bfb985994f2fd5efec3e513e07f4ee54b5b452db93f9e3c377fbffc4a1561c", "linux-64")

YUNET = WebFile(
    "yunet_n_dynamic.onnx",
    "104ee26c71d5c270ce79a6b3dced91c91013260d29a6bf18f9296c5b8c4c2b12",
    f"{GITHUB}/ShiqiYu/libfacedetection.train/0047ac24afb1a50a0c6105001c89d1b5b805dbf1/onnx")
MBF = WebFile(
    "human_face_feat_mbf_s8_v1.espdl",
    "0cd2629f7111b821f419531d0d3ff33d81018391fa57039acd1022a4531cfd48",
    f"{GITHUB}/espressif/esp-dl/12c0616de145b704e1149c474b9a1e852e631d67"
    "/models/human_face_recognition/models/p4")

DLIB_MODELS = CondaPackage(
    "face_recognition_models-0.3.0-pyh9f0ad1d_0.tar.bz2",
    "360d0c720272e69308509f606f2f2a2e1ccbfdf3d7367e03e4e6900faeb9a761", "noarch")
DLIB_RESNET = TarMember(
    "dlib_face_recognition_resnet_model_v1.dat",
    "55533b28a95800a551ba546ba62fe69625c7e95a7061c338adffead08719da30", DLIB_MODELS)
DLIB_DETECTOR = TarMember(
    "mmod_human_face_detector.dat",
    "4cb19393e2fbaf2b1609a9319ad5386618c886a6234ec1b971f3e87c85d87fe6", DLIB_MODELS)
DLIB_FIVE_POINTS = TarMember(
    "shape_predictor_5_face_landmarks.dat",
    "c4b1e9804792707d3a405c2c16a80a20269e6675021f64a41d30fffafbc41888", DLIB_MODELS)

MINIVISION = (f"{GITHUB}/minivision-ai/Silent-Face-Anti-Spoofing"
              "/b6d5f04ad78778917853b25c778acef6d5626d15/resources/anti_spoof_models")
MINIFASNET_NEAR = WebFile(
    "2.7_80x80_MiniFASNetV2.pth",
    "a5eb02e1843f19b5386b953cc4c9f011c3f985d0ee2bb9819eea9a142099bec0", MINIVISION)
MINIFASNET_FAR = WebFile(
    "4_0_0_80x80_MiniFASNetV1SE.pth",
    "84ee1d37d96894d5e82de5a57df044ef80a58be2b218b5ed7cdfd875ec2f5990", MINIVISION)

DINOV2 = WebFile(
    "model.safetensors",
    "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
    "https://huggingface.co/facebook/dinov2-small/resolve/ed25f3a31f01632728cabb09d1542f84ab7b0056")

ITEMS = {
    "runtime": Item([
        Product("runtime",
                "65cea45c2130d695be5bfaab4d4bf2f4ecde516c8dc0b0673300ead7fd156cd2",
                runtime.unpack, [ONNX_RUNTIME]),
    ], processor="x86_64"),
    "mbf": Item([
        Product("models/yunet.onnx", YUNET.sha256, files.copy, [YUNET]),
        Product("models/mbf.onnx",
                "49b743769b7d8a04a22bd8c8026212aecaae7ab665643dab42107f0014a192dd",
                mbf.convert, [MBF]),
    ]),
    "resnet": Item([
        Product("models/turned_faces.onnx",
                "b47023427301fe5a03b9c42c60065d2274d7274f5cf335d83b47ffb20d7946c4",
                turned_faces.convert, [DLIB_DETECTOR]),
        Product("models/resnet.onnx",
                "3d62657bc7ad434df2634de5536cdcc3f803772856c607c9b3222c0fa163c382",
                resnet.convert, [DLIB_RESNET]),
    ], unconverted=[DLIB_FIVE_POINTS]),
    "liveness": Item([
        Product("models/liveness.onnx",
                "8821b9984bc70b457f9059501c7722accb69ba00e8b1a45adcdf67b4f7efb59f",
                liveness.convert, [MINIFASNET_NEAR, MINIFASNET_FAR]),
    ]),
    "dinov2": Item([
        Product("models/dinov2.onnx",
                "c013c16eaccd860816562d8d0bef41ced7a8a49ab927de7d6679c83f9d56ed24",
                dinov2.convert, [DINOV2]),
    ]),
}
