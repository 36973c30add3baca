"""opencv_pipeline.py WIDTH HEIGHT FRAMES: edge detection through OpenCV's OpenCL path.

Prints a digest of the result, and the seconds that all but the first frame took.
"""
import hashlib
import sys
import time

import cv2
import numpy

width, height, frames = map(int, sys.argv[1:])
assert cv2.ocl.useOpenCL()
picture = numpy.random.RandomState(1).randint(0, 256, (height, width, 3), numpy.uint8)


def edges():
    image = cv2.cvtColor(cv2.GaussianBlur(cv2.UMat(picture), (5, 5), 1.2), cv2.COLOR_BGR2GRAY)
    image = cv2.multiply(cv2.resize(image, (width * 4 // 5, height * 4 // 5)), 1 / 255, dtype=cv2.CV_32F)
    image = cv2.magnitude(cv2.Sobel(image, cv2.CV_32F, 1, 0), cv2.Sobel(image, cv2.CV_32F, 0, 1))
    image = cv2.convertScaleAbs(cv2.blur(image, (3, 3)), alpha=200)
    return cv2.dilate(image, numpy.ones((3, 3), numpy.uint8)).get()


result = edges()
start = time.perf_counter()
for _ in range(frames):
    result = edges()
seconds = time.perf_counter() - start
print(hashlib.md5(result.tobytes()).hexdigest(), f"{seconds:f}")
