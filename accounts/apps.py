from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import password_changed
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from accounts import devices, signin

        user_logged_in.connect(signin.take_seat)
        user_logged_out.connect(devices.check_out)
        password_changed.connect(devices.check_in)
